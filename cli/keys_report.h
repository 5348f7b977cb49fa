// The ways to tell what came of `regionlab keys`. Each returns whole lines.
#pragma once

#include <optional>
#include <string>

#include "cli/report.h"

namespace regionlab::keys {
struct Design;
struct Study;
}  // namespace regionlab::keys

namespace regionlab::cli {

// It ends with the verdict. `emitted` is the scenario that was written, if one was.
std::string keys_report(const keys::Study& study, const std::optional<std::string>& emitted, const Style& style);
std::string json_report(const keys::Study& study, Language language);

// Regions downwards, and time to the right.
std::string heatmap_of(const keys::Design& design, const keys::Study& study, const Style& style);
std::string heatmap_legend(const keys::Study& study, const Style& style);

}  // namespace regionlab::cli
