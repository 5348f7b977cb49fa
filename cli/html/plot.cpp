#include "cli/html/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/line_breaks.h"
#include "cli/html/markup.h"
#include "lab/scenario/measures.h"

namespace regionlab::cli::html {
namespace {

constexpr double kPlotHeight = 150;
constexpr double kHeadroom = 20, kFootroom = 22;  // for the names of marks, and for the times
constexpr std::size_t kColors = 6;

// 1, 2 or 5 times a power of ten.
double round_step(double at_least) {
  const double power = std::pow(10, std::floor(std::log10(at_least)));
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= at_least) return power * factor;
  }
  return power * 10;
}

Duration tick_of(Duration length) {
  constexpr double kMostTicks = 12;
  const Duration day = 60_min * 24;
  const Duration unit = length > day * 5 ? day : length > 300_min ? 60_min : length > 5_min ? 1_min : 1_ms;
  return unit * std::llround(round_step(std::max(length.seconds() / unit.seconds() / kMostTicks, 1.0)));
}

std::string time_ticks(const TimeAxis& axis, double height) {
  std::string ticks;
  for (Duration time; time <= axis.length; time += tick_of(axis.length)) {
    ticks += fmt::format(
        R"(<path class="grid" d="M{0:.1f} {1}v4"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3}</text>)",
        axis.x_of(time), height, height + 17, time == 0_s ? "0" : format_duration(time));
  }
  return ticks;
}

// A name that would run into the one before is left to the timeline.
std::string moment_lines(const TimeAxis& axis, double height) {
  constexpr double kLetterWidth = 7;
  std::string lines;
  double free_from = 0;
  for (const auto& [time, name] : axis.moments) {
    const double x = axis.x_of(time);
    const std::string shown = fmt::format("{:.24}", name);
    const double width = kLetterWidth * static_cast<double>(display_width(shown));
    const double left = std::min(x - width / 2, kFigureWidth - width);
    lines += fmt::format(R"(<path class="moment {}" d="M{:.1f} -3V{}"/>)", name.empty() ? "warn" : "accent", x, height);
    if (name.empty() || left < free_from) continue;
    lines += fmt::format(R"(<text class="inked accent" x="{:.1f}" y="-7" text-anchor="middle">{}</text>)",
                         left + width / 2, escaped(shown));
    free_from = left + width + kLetterWidth;
  }
  return lines;
}

struct Scale {
  double y_of(double value) const {
    const double share = is_logarithmic ? std::log(std::max(value, ticks.front()) / ticks.front()) /
                                              std::log(ticks.back() / ticks.front())
                                        : value / ticks.back();
    return kPlotHeight * (1 - share);
  }

  bool is_logarithmic = false;
  Unit unit = Unit::plain;
  std::vector<double> ticks;  // from the bottom to the top
};

std::vector<double> values_of(const std::vector<Curve>& curves) {
  std::vector<double> values;
  for (const Curve& curve : curves) {
    for (const Curve::Point& point : curve.points) {
      if (point.value > 0) values.push_back(*point.value);
    }
  }
  return values;
}

std::string path_of(const Curve& curve, const Scale& scale, const TimeAxis& axis) {
  std::string path;
  bool is_drawing = false;
  for (const auto& [time, value] : curve.points) {
    // A stroke of no length still shows a lone point.
    if (value)
      path += fmt::format("{}{:.1f} {:.1f}{}", is_drawing ? 'L' : 'M', axis.x_of(time), scale.y_of(*value),
                          is_drawing ? "" : "h0");
    is_drawing = value.has_value();
  }
  return path;
}

std::string plot(const Text& title, const std::vector<Curve>& curves, const Scale& scale, const TimeAxis& axis) {
  std::string drawing, legend;
  for (const Window& outage : axis.outages) {
    drawing += fmt::format(R"(<rect class="outage" x="{:.1f}" width="{:.1f}" height="{}"/>)", axis.x_of(outage.from),
                           std::max(axis.x_of(outage.to) - axis.x_of(outage.from), 1.0), kPlotHeight);
  }
  for (const double tick : scale.ticks) {
    drawing += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", kPlotLeft, scale.y_of(tick), kPlotRight) +
               side_label(scale.y_of(tick), format_measure(tick, scale.unit));
  }
  for (const Curve& curve : curves) {
    drawing += fmt::format(R"(<path class="curve {}" d="{}"/>)", curve.css_class, path_of(curve, scale, axis));
    legend += tag("span", "", tag("i", curve.css_class, "") + both(curve.name));
  }
  if (!axis.outages.empty()) legend += tag("span", "muted", both({"shaded: rows offline", "阴影：部分行不可用"}));
  return figure(title, legend, drawing, kPlotHeight, axis);
}

}  // namespace

double TimeAxis::x_of(Duration time) const {
  return std::lerp(kPlotLeft, kPlotRight, std::clamp(time.seconds() / length.seconds(), 0.0, 1.0));
}

std::string color_class(std::size_t index) { return fmt::format("c{}", index % kColors); }

std::string figure(const Text& title, std::string_view legend, std::string_view drawing, double height,
                   const TimeAxis& axis) {
  return fmt::format(R"(<figure><figcaption><h3>{}</h3>{}</figcaption><svg viewBox="0 -{} {} {}">{}{}{}</svg></figure>
)",
                     both(title), legend, kHeadroom, kFigureWidth, kHeadroom + height + kFootroom, drawing,
                     time_ticks(axis, height), moment_lines(axis, height));
}

std::string side_label(double y, std::string_view label, std::string_view css_class) {
  return fmt::format(R"(<text class="{}" x="{}" y="{:.1f}" text-anchor="end">{}</text>)", css_class, kPlotLeft - 8,
                     y + 4, label);
}

std::string rate_plot(const Text& title, const std::vector<Curve>& curves, const TimeAxis& axis) {
  constexpr double kMostSteps = 5;
  const std::vector<double> values = values_of(curves);
  if (values.empty()) return {};
  const double most = std::ranges::max(values);
  const double step = round_step(most / kMostSteps);
  Scale scale{.unit = Unit::per_second, .ticks = {0}};
  while (scale.ticks.back() < most) scale.ticks.push_back(step * static_cast<double>(scale.ticks.size()));
  return plot(title, curves, scale, axis);
}

std::string latency_plot(const Text& title, const std::vector<Curve>& curves, const TimeAxis& axis) {
  const std::vector<double> values = values_of(curves);
  if (values.empty()) return {};
  const auto [least, most] = std::ranges::minmax(values);
  Scale scale{.is_logarithmic = true, .unit = Unit::seconds};
  for (int exponent = static_cast<int>(std::floor(std::log10(least)));
       scale.ticks.size() < 2 || scale.ticks.back() < most; ++exponent) {
    scale.ticks.push_back(std::pow(10, exponent));
  }
  return plot(title, curves, scale, axis);
}

}  // namespace regionlab::cli::html
