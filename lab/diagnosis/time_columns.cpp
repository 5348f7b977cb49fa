#include "lab/diagnosis/time_columns.h"

#include <algorithm>

namespace regionlab {
namespace {

std::int64_t divide_up(std::int64_t whole, std::int64_t part) {
  return std::max<std::int64_t>((whole + part - 1) / part, 1);
}

}  // namespace

TimeColumns::TimeColumns(const Metrics& metrics, Window window, std::size_t most) : window_(window) {
  const Duration interval = metrics.frames().empty() ? 100_ms : std::max(metrics.frames()[0].end, 1_ns);
  window_.from = interval * (window_.from / interval);
  const std::int64_t intervals = divide_up((window_.to - window_.from).nanos, interval.nanos);
  const std::int64_t each = divide_up(intervals, static_cast<std::int64_t>(std::max(most, 1UZ)));
  width_ = interval * each;
  size_ = static_cast<std::size_t>(divide_up(intervals, each));
  next_frame_ = metrics.frames().partition_point([&](const Frame& frame) { return frame.end <= window_.from; });
}

Window TimeColumns::time_of(std::size_t column) const {
  const Duration from = window_.from + width_ * static_cast<std::int64_t>(column);
  return {from, std::min(from + width_, window_.to)};
}

std::size_t TimeColumns::column_of(Duration time) const {
  return std::min(static_cast<std::size_t>(std::max(time - window_.from, 0_s) / width_), size_ - 1);
}

const Frame* TimeColumns::next_frame(const Metrics& metrics) {
  const auto& frames = metrics.frames();
  return next_frame_ < frames.size() && frames[next_frame_].start < window_.to ? &frames[next_frame_++] : nullptr;
}

}  // namespace regionlab
