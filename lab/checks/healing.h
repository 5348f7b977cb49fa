// What it takes to heal a cluster, and how to tell that it has recovered.
#pragma once

#include <optional>
#include <string>

#include "lab/checks/coverage.h"

namespace regionlab {

// Wakes what is paused and starts what is down.
void revive_nodes(World& world, Journal& journal);

// Shell lines that bring back what administrators took offline.
std::string reopening_commands(const World& world, const Closures& closures);

Duration patience_for_recovery(const Settings& settings);

// The first thing that is still amiss, if any.
std::optional<Text> unrecovered(const World& world, const Coverage& coverage, const Metrics& metrics);

}  // namespace regionlab
