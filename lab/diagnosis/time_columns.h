// A window of time cut into columns of whole frames, so that no column holds more frames than its neighbours.
#pragma once

#include <cstddef>

#include "lab/journal/metrics.h"

namespace regionlab {

class TimeColumns {
 public:
  // The window's end must be given, and may lie in the future.
  TimeColumns(const Metrics& metrics, Window window, std::size_t most);

  std::size_t size() const { return size_; }
  Window time_of(std::size_t column) const;
  // The nearest, for a time outside the window.
  std::size_t column_of(Duration time) const;

  // The next frame of the window that has not been handed out, or null if there is none yet.
  const Frame* next_frame(const Metrics& metrics);
  // A frame lies in one column, except far past a run's duration, where frames grow.
  void for_each_column(const Frame& frame, auto&& visit) const {
    for (std::size_t column = column_of(frame.start); column <= column_of(frame.end - 1_ns); ++column) visit(column);
  }

 private:
  Window window_;
  Duration width_;
  std::size_t size_ = 0;
  std::size_t next_frame_ = 0;
};

}  // namespace regionlab
