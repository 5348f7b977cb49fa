// Places the spans that are in sight. Spans that overlap get rows of their own, and those too small to see fold into
// counted marks, so what is drawn depends on the screen and not on the length of the run.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "gui/model/charts/axes.h"
#include "gui/model/timeline/swimlanes.h"

namespace regionlab::gui {

struct SpanMark {
  const Span* span = nullptr;  // the first, of several
  std::size_t count = 1;
  Window time;  // of all of them
  float left = 0, right = 0;
};

struct LaneRow {
  Track track = Track::faults;
  std::vector<SpanMark> marks;  // from left to right
};

struct LaneLayout {
  NodeId node;
  std::vector<LaneRow> rows;  // a region server's lane is there even with none
};

// Clients come first, then masters, then servers; of many servers, those in trouble lead. What has not ended lasts
// until `played`. The result points into `swimlanes`.
std::vector<LaneLayout> lay_out_lanes(const Swimlanes& swimlanes, const World& world, const TimeScale& scale,
                                      Duration played, const std::function<bool(const Span&)>& is_withheld);

}  // namespace regionlab::gui
