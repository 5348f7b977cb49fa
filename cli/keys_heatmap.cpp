// The heatmap of `regionlab keys`: in the window's colours, or in shades where there are none.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

#include "base/characters.h"
#include "base/ratio.h"
#include "cli/keys_report.h"
#include "cli/layout.h"
#include "lab/diagnosis/heatmap.h"
#include "lab/keys/advice.h"

namespace regionlab::cli {
namespace {

constexpr std::size_t kColumns = 48;
constexpr std::size_t kLabelWidth = 18;

double fair_share_of_line(const keys::Study& study) {
  return static_cast<double>(study.yardstick.regions_per_band) / static_cast<double>(study.yardstick.regions);
}

// A fair share is dark, and all of the writes are brightest, for any number of regions.
std::string cell(double share, double fair, const Palette& palette) {
  constexpr double kFairLevel = 0.4;
  const double level = share <= fair ? kFairLevel * share / fair
                                     : std::lerp(kFairLevel, 1.0, std::log(share / fair) / std::log(1 / fair));
  // In steps, or chance would mottle an even load.
  if (palette.is_coloured()) return Palette::block(heat_color(std::round(level * 5) / 5));
  if (level < 0.1) return share == 0 ? " " : "·";
  return level < 0.62 ? "░" : level < 0.76 ? "▒" : level < 0.9 ? "▓" : "█";
}

// A long one gives up most of what all split points start with, and then its end.
std::string label_of(const std::vector<Bytes>& splits, std::size_t index) {
  std::string whole = keys::readable_key(splits[index]);
  if (display_width(whole) <= kLabelWidth) return whole;
  const Bytes& first = splits.front();
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(first, splits.back()).in1 - first.begin());
  std::size_t start = 0;
  for (const std::string_view character : characters(splits[index])) {
    if (start + character.size() >= shared) break;
    start += character.size();
  }
  const BytesView rest = BytesView(splits[index]).substr(start);
  std::string label = (start > 0 ? "…" : "") + (whole == splits[index] ? std::string(rest) : to_string_binary(rest));
  return display_width(label) <= kLabelWidth ? label : fmt::format("{:.{}}…", label, kLabelWidth - 1);
}

}  // namespace

std::string heatmap_of(const keys::Design& design, const keys::Study& study, const Style& style) {
  const keys::Spread& spread = design.spread;
  const std::size_t step = study.yardstick.regions_per_band;
  const auto overall_share_of = [&](std::size_t line) {
    const auto band = spread.overall | std::views::drop(line * step) | std::views::take(step);
    return std::accumulate(band.begin(), band.end(), 0.0);
  };
  const std::string first_heading(Phrase{"region from", "Region 起始键"}.in(style.language));
  std::vector<std::string> labels;
  std::size_t width = display_width(first_heading);
  for (std::size_t first = 0; first < spread.overall.size(); first += step) {
    labels.push_back(first == 0 ? "''" : label_of(spread.splits, first - 1));
    width = std::max(width, display_width(labels.back()));
  }

  const std::string axis = padded(Phrase{" time →", " 时间 →"}.in(style.language), kColumns + 2);
  std::string map =
      "  " + style(Ink::dim, text("{} {} in all", "{} {}   合计", padded(first_heading, width), axis)) + '\n';
  const std::size_t windows = spread.windows.size();
  for (std::size_t line = 0; line < labels.size(); ++line) {
    const std::string edge = style.palette(Ink::dim, "│");
    map += "  " + style.palette(Ink::plain, padded(labels[line], width)) + ' ' + edge;
    for (std::size_t column = 0; column < kColumns; ++column) {
      // A column that covers several windows shows the worst.
      double share = 0;
      const std::size_t first = column * windows / kColumns;
      for (std::size_t window = first; window < std::max(first + 1, (column + 1) * windows / kColumns); ++window) {
        share = std::max(share, spread.windows[window][line]);
      }
      map += cell(share, fair_share_of_line(study), style.palette);
    }
    map += edge + style.palette(Ink::dim, fmt::format("{:>7}", format_fine_percent(overall_share_of(line)))) + '\n';
  }
  return map;
}

std::string heatmap_legend(const keys::Study& study, const Style& style) {
  const double fair = fair_share_of_line(study);
  const std::size_t step = study.yardstick.regions_per_band;
  std::string legend =
      "  " + style(Ink::plain, step == 1 ? Text{"A region's share of a window:", "Region 在一个窗口中的写入占比："}
                                         : text("A line is {} regions. Its share of a window:",
                                                "每行代表 {} 个 Region，它们在一个窗口中的写入占比：", step));
  for (const double share : {fair, std::sqrt(fair), 1.0}) {
    const std::string swatch = cell(share, fair, style.palette);
    legend += fmt::format("  {0}{0} {1}", swatch, format_fine_percent(share));
  }
  return legend + '\n';
}

}  // namespace regionlab::cli
