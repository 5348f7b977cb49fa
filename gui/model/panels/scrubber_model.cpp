#include "gui/model/panels/scrubber_model.h"

#include <algorithm>

#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostLanes = 4;

}  // namespace

std::vector<std::size_t> lanes_of(const Timeline& timeline) {
  const std::size_t count = timeline.branches().size();
  std::vector<std::size_t> lanes;
  for (std::size_t branch = count - std::min(count, kMostLanes); branch < count; ++branch) lanes.push_back(branch);
  lanes.front() = std::min(lanes.front(), timeline.current_branch());
  return lanes;
}

Text branch_name(const Timeline& timeline, std::size_t branch) {
  const std::string& name = timeline.branches()[branch].name;
  if (name == kInterrupt) return {"interrupt", "中断"};
  return branch == 0 ? Text{"main", "主线"} : Text::verbatim(name);
}

Duration tick_interval(Duration horizon, std::int64_t most) {
  constexpr Duration kRound[] = {1_ms, 10_ms, 100_ms, 1_s, 2_s, 5_s, 10_s, 30_s, 1_min, 2_min, 5_min, 10_min, 30_min};
  most = std::max<std::int64_t>(most, 1);
  for (const Duration interval : kRound) {
    if (horizon / interval <= most) return interval;
  }
  return 60_min * (horizon / 60_min / most + 1);
}

float LatencyBar::height() const {
  constexpr double kDecades = 4.5;  // up from half a millisecond
  return worst <= Duration{} ? 0 : std::max(share_of(std::log10(worst.seconds() / 0.0005), kDecades), 0.06F);
}

Tone LatencyBar::tone() const { return worst >= 1_s ? Tone::danger : worst >= 100_ms ? Tone::warning : Tone::muted; }

std::vector<LatencyBar> latency_bars(const Metrics& metrics, Duration horizon, std::size_t count) {
  std::vector<LatencyBar> bars(count);
  const auto bar_at = [&](Duration time) {
    return std::min(static_cast<std::size_t>(time.seconds() / horizon.seconds() * static_cast<double>(count)),
                    count - 1);
  };
  if (count == 0) return bars;
  metrics.for_each_frame({.to = horizon}, [&](const Frame& frame) {
    for (std::size_t index = bar_at(frame.start); index <= bar_at(frame.end - 1_ns); ++index) {
      bars[index].worst = std::max(bars[index].worst, frame.worst_latency);
      bars[index].outage = bars[index].outage || !frame.outages.empty();
    }
  });
  return bars;
}

}  // namespace regionlab::gui
