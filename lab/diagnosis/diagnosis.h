// What an operator would conclude from a run's metrics and logs. It never looks at the scenario, nor at injected
// faults.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/journal/metrics.h"

namespace regionlab {
class Run;
}

namespace regionlab::diagnosis {

struct Finding {
  std::string_view kind;  // one of kinds()
  Text title;             // a few words
  Text evidence;          // with the numbers
  Text cure;

  // Where to look
  Window when;
  std::string_view view;  // of the window, as for --view
  std::optional<TableIndex> table;
  std::optional<RegionId> region;
  NodeId node;
  EventId event = 0;
};

// "hot_row", "hot_region", "moving_hot_spot", "empty_regions", "write_stall", "compaction_backlog", "cache_pollution",
// "slow_recovery", "retry_storm" and so on.
std::span<const std::string_view> kinds();

// Of the run as far as it has come, in order of time. It reads every frame, so a window should not ask in each of its
// own.
std::vector<Finding> diagnose(const Run& run);

}  // namespace regionlab::diagnosis
