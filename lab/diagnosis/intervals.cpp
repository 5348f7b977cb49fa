#include "lab/diagnosis/intervals.h"

#include <utility>

namespace regionlab::diagnosis {
namespace {

constexpr std::size_t kFewestFrames = 10;

}  // namespace

bool Interval::is_outage() const {
  const auto frames_out = std::ranges::count_if(frames, [](const Frame* frame) { return !frame->outages.empty(); });
  return 2 * frames_out > std::ssize(frames);
}

std::vector<Interval> intervals_of(const Metrics& metrics) {
  std::vector<Interval> intervals;
  Interval open;
  for (const Frame& frame : metrics.frames()) {
    open.frames.push_back(&frame);
    open.time = {open.frames.front()->start, frame.end};
    if (open.frames.size() >= kFewestFrames && open.seconds() >= 1) intervals.push_back(std::exchange(open, {}));
  }
  return intervals;
}

}  // namespace regionlab::diagnosis
