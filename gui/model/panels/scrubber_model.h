// What the scrubber shows: lanes for branches, ticks for time, and the worst latency along the way.
#pragma once

#include <cstddef>
#include <vector>

#include "gui/model/tone.h"
#include "lab/timeline/timeline.h"

namespace regionlab::gui {

// The branches that get a lane, oldest first: the newest few, and always the current one.
std::vector<std::size_t> lanes_of(const Timeline& timeline);
Text branch_name(const Timeline& timeline, std::size_t branch);

// A round interval that gives at most this many ticks.
Duration tick_interval(Duration horizon, std::int64_t most);

struct LatencyBar {
  Duration worst;
  bool outage = false;  // some rows had no server

  float height() const;  // from 0 to 1, logarithmic
  Tone tone() const;
};
// Equal parts of the time up to the horizon.
std::vector<LatencyBar> latency_bars(const Metrics& metrics, Duration horizon, std::size_t count);

}  // namespace regionlab::gui
