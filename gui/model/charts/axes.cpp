#include "gui/model/charts/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

Duration tick_step(Duration least) {
  for (Duration decade = 1_us; decade <= 1_s; decade = decade * 10) {
    for (const std::int64_t factor : {1, 2, 5}) {
      if (decade * factor >= least) return decade * factor;
    }
  }
  for (const Duration step : {10_s, 20_s, 30_s, 1_min, 2_min, 5_min, 10_min, 30_min}) {
    if (step >= least) return step;
  }
  return 60_min * static_cast<std::int64_t>(std::ceil(round_ceiling(least.seconds() / 3600)));
}

std::string tick_label(Duration time, Duration step) {
  if (step >= 60_min) return fmt::format("{} h", time / 60_min);
  if (step >= 1_min) return fmt::format("{} min", time / 1_min);
  int decimals = 0;
  for (Duration unit = 1_s; unit > step; unit = unit / 10) ++decimals;
  return fmt::format("{:.{}f} s", time.seconds(), decimals);
}

}  // namespace

float TimeScale::x_of(Duration time) const {
  return left + width * share_of((time - window.from).nanos, (window.to - window.from).nanos);
}

Duration TimeScale::time_at(float x) const {
  return window.from + (window.to - window.from).scaled(share_of(x - left, width));
}

std::vector<Tick> ticks_of(Window window, std::size_t most) {
  const auto gaps = static_cast<std::int64_t>(std::max(most, 2UZ) - 1);
  const Duration step = tick_step((window.to - window.from) / gaps);
  std::vector<Tick> ticks;
  for (Duration time = step * ((window.from + step - 1_ns) / step); time <= window.to; time += step)
    ticks.push_back({time, tick_label(time, step)});
  return ticks;
}

double round_ceiling(double value) {
  if (value <= 0) return 1;
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double factor : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0}) {
    if (decade * factor >= value) return decade * factor;
  }
  return decade * 10;
}

std::string format_number(double value) {
  if (value >= 1e6) return fmt::format("{:.3g}M", value / 1e6);
  if (value >= 1e4) return fmt::format("{}k", std::round(value / (value < 1e5 ? 100 : 1000)) / (value < 1e5 ? 10 : 1));
  if (value >= 20) return format_count(std::llround(value));
  return fmt::format("{}", std::round(value * 100) / 100);
}

void Zoom::follow(Window whole, Duration playhead) {
  whole_ = whole;
  const bool has_moved = std::exchange(playhead_, playhead) != playhead;
  if (!part_) return;
  if (has_moved && (playhead < part_->from || playhead > part_->to)) {
    shift(playhead - part_->from - (part_->to - part_->from) / 4);
  } else if (part_->from >= whole.to) {
    reset();
  }
}

void Zoom::show(Window part) {
  const Duration length = std::max(part.to - part.from, narrowest_);
  if (length >= whole_.to - whole_.from) return reset();
  const Duration from = std::clamp((part.from + part.to - length) / 2, whole_.from, whole_.to - length);
  part_ = {from, from + length};
}

void Zoom::magnify(double factor, Duration pivot) {
  const auto [from, to] = window();
  factor = std::min(factor, std::max((to - from).seconds() / narrowest_.seconds(), 1.0));
  pivot = std::clamp(pivot, from, to);
  show({pivot - (pivot - from).scaled(1 / factor), pivot + (to - pivot).scaled(1 / factor)});
}

}  // namespace regionlab::gui
