// Figures over a run's time, as SVG. All have the same margins, so that a moment lies at the same place in each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/journal/metrics.h"

namespace regionlab::cli::html {

// In the units of the viewBox.
inline constexpr double kPlotLeft = 124, kPlotRight = 950, kFigureWidth = 1000;

// What all figures of a run have in common.
struct TimeAxis {
  struct Moment {
    Duration time;
    std::string name;  // of a mark; empty for a fault
  };

  double x_of(Duration time) const;

  Duration length;
  std::vector<Moment> moments;
  std::vector<Window> outages;
};

struct Curve {
  struct Point {
    Duration time;
    std::optional<double> value;  // nothing: a gap
  };

  Text name;
  std::string css_class;
  std::vector<Point> points;
};

// One of six colours.
std::string color_class(std::size_t index);

// `drawing` goes from the top to `height`. The time axis is added below it, and the moments over it.
std::string figure(const Text& title, std::string_view legend, std::string_view drawing, double height,
                   const TimeAxis& axis);
// Right-aligned, left of the plot. `label` is markup.
std::string side_label(double y, std::string_view label, std::string_view css_class = {});

// These are empty if no curve has a value. Rates go on a linear scale, and latencies, in seconds, on a logarithmic one.
std::string rate_plot(const Text& title, const std::vector<Curve>& curves, const TimeAxis& axis);
std::string latency_plot(const Text& title, const std::vector<Curve>& curves, const TimeAxis& axis);

}  // namespace regionlab::cli::html
