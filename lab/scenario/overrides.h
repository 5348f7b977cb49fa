// Changes to a scenario by path, as variants and --set make them: "cluster.servers", "workloads.clicks.rate",
// "timeline.0.at", "config.zookeeper.session.timeout". A map is merged into the one that is there, except `mix` and
// `columns`. Anything else replaces what is there, and no value removes it.
#pragma once

#include <string>

#include "lab/scenario/document.h"

namespace regionlab {

// Each key of `variant` is a path.
void apply_variant(Node& scenario, const Node& variant);
// "PATH=VALUE"
void apply_override(Node& scenario, const std::string& assignment);

}  // namespace regionlab
