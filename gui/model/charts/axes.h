// Where times and values fall on a chart, and how its ticks are named.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/journal/metrics.h"

namespace regionlab::gui {

struct TimeScale {
  Window window;
  float left = 0, width = 0;

  // A time outside the window falls on the nearer edge.
  float x_of(Duration time) const;
  Duration time_at(float x) const;
  bool shows(Duration time) const { return time >= window.from && time <= window.to; }
};

struct Tick {
  Duration time;
  std::string label;
};
// At round times, and no more than `most`.
std::vector<Tick> ticks_of(Window window, std::size_t most);

// A round number that is not below `value`, nor far above it.
double round_ceiling(double value);
// "0.25", "42", "1,960" or "125k".
std::string format_number(double value);

// The part of a run's time that a view shows.
class Zoom {
 public:
  explicit Zoom(Duration narrowest) : narrowest_(narrowest) {}

  // Once a frame. A playhead that moves out of sight takes the window with it.
  void follow(Window whole, Duration playhead);

  bool is_zoomed() const { return part_.has_value(); }
  Window window() const { return part_.value_or(whole_); }

  void show(Window part);
  void reset() { part_.reset(); }
  // `pivot` stays where it is on the screen.
  void magnify(double factor, Duration pivot);
  void shift(Duration by) { show({window().from + by, window().to + by}); }

 private:
  Duration narrowest_;
  Window whole_{{}, 1_s};
  std::optional<Window> part_;
  Duration playhead_;
};

}  // namespace regionlab::gui
