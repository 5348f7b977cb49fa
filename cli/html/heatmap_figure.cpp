#include "cli/html/heatmap_figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/html/markup.h"
#include "engine/protocol/nodes.h"
#include "lab/diagnosis/heatmap.h"

namespace regionlab::cli::html {
namespace {

constexpr double kHeight = 240;
constexpr double kLineHeight = 14;
constexpr std::size_t kShades = 33;
constexpr std::size_t kMostTenures = 400;  // more borders than this would hide the heat

std::string color_of(double level) { return fmt::format("#{:06x}", heat_color(level)); }

double y_of(const Heatmap& map, std::size_t band) {
  return kHeight * static_cast<double>(band) / static_cast<double>(map.bands().size());
}

// A path for each shade, with a stroke for each stretch of a band that has it. That is a tenth the size of rectangles.
std::string heat(const Heatmap& map, const TimeAxis& axis) {
  std::array<std::string, kShades> paths;
  const auto shade_of = [&](std::size_t column, std::size_t band) {
    return static_cast<std::size_t>(std::lround(heat_level(map.rate(column, band).value_or(0)) * (kShades - 1)));
  };
  for (std::size_t band = 0; band < map.bands().size(); ++band) {
    for (std::size_t from = 0, to = 0; from < map.columns(); from = to) {
      const std::size_t shade = shade_of(from, band);
      while (to < map.columns() && shade_of(to, band) == shade) ++to;
      if (shade > 0) paths[shade] += fmt::format("M{} {}h{}", from, band, to - from);
    }
  }
  // The last column may reach past the end of the run, and is then cut off.
  const double columns = axis.length.seconds() / (map.time_of(0).to - map.time_of(0).from).seconds();
  std::string drawing = fmt::format(
      R"(<svg x="{0}" width="{1}" height="{2}" viewBox="0 -.5 {3:.3f} {4}" preserveAspectRatio="none" shape-rendering="crispEdges">)"
      R"(<rect y="-.5" width="{3:.3f}" height="{4}" fill="{5}"/>)",
      kPlotLeft, kPlotRight - kPlotLeft, kHeight, columns, map.bands().size(), color_of(0));
  for (std::size_t shade = 1; shade < kShades; ++shade) {
    if (paths[shade].empty()) continue;
    drawing += fmt::format(R"(<path stroke="{}" d="{}"/>)", color_of(static_cast<double>(shade) / (kShades - 1)),
                           paths[shade]);
  }
  return drawing + "</svg>";
}

// Borders, the times offline, and at the right each region's last server.
std::string regions(const Heatmap& map, const TimeAxis& axis) {
  std::string drawing, borders;
  for (const Heatmap::Tenure& tenure : map.tenures()) {
    const double left = axis.x_of(tenure.time.from), right = axis.x_of(tenure.time.to);
    const double top = y_of(map, tenure.first_band), height = y_of(map, tenure.end_band) - top;
    if (map.tenures().size() <= kMostTenures && height > 0) {
      if (top > 0) borders += fmt::format("M{:.1f} {:.1f}H{:.1f}", left, top, right);
      if (!tenure.server) {
        drawing += fmt::format(R"(<rect class="offline" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", left,
                               top, right - left, height);
      }
    }
    if (!tenure.server || tenure.time.to < axis.length || height <= 0) continue;
    const std::string color = color_class(tenure.server.number - 1U);
    drawing += fmt::format(R"(<rect class="inked {}" x="{}" y="{:.1f}" width="5" height="{:.1f}"/>)", color,
                           kPlotRight + 3, top + 0.5, height - 1);
    if (height < kLineHeight - 2) continue;
    drawing += fmt::format(R"(<text class="inked {}" x="{}" y="{:.1f}">{}</text>)", color, kPlotRight + 13,
                           top + height / 2 + 4, name_of(tenure.server));
  }
  return drawing + fmt::format(R"(<path class="border" d="{}"/>)", borders);
}

// Where keys begin alike, it is what follows that tells them apart.
std::string abridged(const std::string& key, const std::string& neighbour) {
  constexpr std::size_t kLongest = 17, kLead = 4;
  if (key.size() <= kLongest) return key;
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, neighbour).in1 - key.begin());
  if (shared + 2 < kLongest) return key.substr(0, kLongest - 1) + "…";
  return key.substr(0, kLead) + "…" +
         key.substr(std::min(shared - kLead, key.size() - (kLongest - kLead - 1)), kLongest - kLead - 1);
}

std::string key_labels(const Heatmap& map) {
  const std::vector<Heatmap::Band>& bands = map.bands();
  // Labels stand at the borders of regions, and between those where there is room.
  std::vector<std::size_t> starts;
  for (const Heatmap::Tenure& tenure : map.tenures()) starts.push_back(tenure.first_band);
  std::string labels, previous;
  double last_y = -kHeight;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    const double y = y_of(map, band);
    const bool is_border = std::ranges::contains(starts, band);
    const bool border_is_near = std::ranges::any_of(
        starts, [&](std::size_t start) { return start > band && y_of(map, start) - y < 2 * kLineHeight; });
    if (is_border ? y - last_y < kLineHeight : y - last_y < 2 * kLineHeight || border_is_near) continue;
    const std::string key = to_string_binary(bands[band].start.empty() ? bands[band].sample_key : bands[band].start);
    if (key.empty() || key == previous || y > kHeight - kLineHeight) continue;
    labels += side_label(y + kLineHeight / 2 - 1, escaped(abridged(key, previous)), "key");
    previous = key;
    last_y = y;
  }
  return labels;
}

std::string legend(const TimeAxis& axis) {
  std::string swatches;
  for (const double rate : {0, 10, 100, 500, 1000, 2000}) {
    swatches += fmt::format(R"(<span><i style="color:{};border-top-width:11px;vertical-align:-1px"></i>{}</span>)",
                            color_of(heat_level(rate)), format_count(std::llround(rate)));
  }
  if (!axis.outages.empty()) swatches += tag("span", "muted", both({"grey: offline", "灰色：不在线"}));
  return tag("span", "muted", both({"requests a second in a band:", "每个条带每秒的请求数："})) + swatches;
}

}  // namespace

std::string heatmap_figure(const Metrics& metrics, TableIndex table, const TimeAxis& axis, const Text& subject) {
  Heatmap map(metrics, {.table = table, .window = {0_s, axis.length}});
  map.follow(metrics);
  return figure(subject + text("Requests to {} by row key", "{} 的请求在行键上的分布", metrics.tables()[table]),
                legend(axis), heat(map, axis) + regions(map, axis) + key_labels(map), kHeight, axis);
}

}  // namespace regionlab::cli::html
