// Long work is done a slice at a time, for as long as a frame has time.
#pragma once

#include <cstdint>

namespace regionlab::gui {

// Of a run. Most steps take a microsecond, but one that copies a large value or a piece of a file takes a hundred.
inline constexpr std::int64_t kStepsPerSlice = 32;
// Of logs and files that are read through.
inline constexpr std::int64_t kBytesPerSlice = 256 << 10;

// When a frame's share of real time is used up.
struct Deadline {
  double (*clock)() = nullptr;  // none: never
  double at = 0;

  bool is_never() const { return clock == nullptr; }
  bool passed() const { return !is_never() && clock() >= at; }
};

}  // namespace regionlab::gui
