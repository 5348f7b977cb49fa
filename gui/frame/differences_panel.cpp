#include "gui/frame/differences_panel.h"

#include "gui/frame/parts.h"
#include "gui/model/panels/event_list.h"
#include "lab/scenario/measures.h"

namespace regionlab::gui {
namespace {

constexpr float kDifferenceRowHeight = 21;
constexpr float kWidthForThree = 1180;
constexpr float kTableGap = 22;

struct Columns {
  Rect name, first, second, change;

  explicit Columns(Rect row) : change(row.cut_right(66)) {
    const float width = std::max(row.width * 0.17F, 60.0F);
    second = row.cut_right(width, 4);
    first = row.cut_right(width, 4);
    name = row;
    change.cut_left(6);
  }
};

void draw_header(const Ui& ui, const Workspace& second, Rect row) {
  const Color ink = ui.colors().muted;
  ui.fill(row.cut_bottom(1), ui.colors().line);
  const Columns columns(row);
  ui.write(columns.name, text("Up to {} s", "截至 {} 秒", format_clock(second.run().now(), 1)), kCaption, ink);
  const Text left = name_beside_other(*second.beside);
  const Text right = name_beside_other(second);
  const bool fit = std::max(ui.width_of(left, kCaption), ui.width_of(right, kCaption)) <= columns.first.width;
  ui.write(columns.first, fit ? left : Text{"Left", "左"}, kCaption, ink, Align::right);
  ui.write(columns.second, fit ? right : Text{"Right", "右"}, kCaption, ink, Align::right);
  ui.write(columns.change, Phrase{"Change", "变化"}, kCaption, ink, Align::right);
}

// In words, with the scope that the metric gives. Or else as an expectation would name it.
void draw_name(const Ui& ui, const Comparison::Row& row, Rect area, Color ink) {
  const std::string_view metric = row.metric;
  const std::string_view scope = metric.substr(std::min(metric.find('('), metric.size()));
  const bool is_measure = std::ranges::contains(measures(), metric.substr(0, metric.find('(')), &Measure::name);
  const bool fits = ui.width_of(row.meaning, kProse) + ui.width_of(scope, kProse) + 4 <= area.width;
  if (!row.meaning.empty() && (scope.empty() || (is_measure && fits))) {
    ui.write_next(area, row.meaning, kProse, ink, 4);
    ui.write(area, scope, kProse, ui.colors().muted);
  } else {
    ui.write(area, metric, kSmallCode, ink);
  }
}

// In small print, "÷4" would be read as "+4".
std::string legible_change(std::string_view change) {
  constexpr std::string_view kDivided = "÷";
  return change.starts_with(kDivided) ? "↓" + std::string(change.substr(kDivided.size())) + "×" : std::string(change);
}

void draw_row(Ui& ui, const Comparison::Row& row, const Rect& area) {
  const Palette& colors = ui.colors();
  Columns columns(area);
  const Comparison::Cell& cell = row.cells.back();
  const Color ink = row.differs ? colors.text : colors.muted;
  draw_name(ui, row, columns.name, ink);
  if (area.contains(ui.mouse())) ui.explain(area, row.meaning, row.metric);
  ui.write(columns.first, row.cells.front().shown, kProse, ink, Align::right);
  ui.write(columns.second, cell.shown, kProse, ink, Align::right);
  const Tone tone = cell.trend == Comparison::Trend::better  ? Tone::good
                    : cell.trend == Comparison::Trend::worse ? Tone::danger
                                                             : Tone::muted;
  ui.write_last(columns.change, legible_change(cell.change), kCaption, colors.of(tone), 4);
  if (tone != Tone::muted)
    draw_icon(ui, tone == Tone::good ? Icon::check : Icon::alert, columns.change.cut_right(10).center(), 10,
              colors.of(tone));
}

}  // namespace

void draw_differences(Ui& ui, const SideBySide& side_by_side, Rect area) {
  ui.panel(area);
  ui.name("differences", area);
  const std::vector<Comparison::Row>& rows = side_by_side.differences();
  area = area.inset(2, 5);
  const std::size_t tables = area.width > kWidthForThree ? 3 : 1;  // two would seem to belong to the two runs above
  const auto table = [&](const Rect& row, std::size_t index) {
    return Rect{area.x, row.y, area.width, row.height}.inset(16, 0).column(index, tables, kTableGap);
  };
  const Rect header = area.cut_top(23, 2);
  for (std::size_t index = 0; index < tables; ++index) draw_header(ui, *side_by_side.second(), table(header, index));

  const VisibleRows visible =
      ui.begin_list("difference-list", area, (rows.size() + tables - 1) / tables, kDifferenceRowHeight, {});
  for (std::size_t index = visible.first * tables; index < std::min(visible.end * tables, rows.size()); ++index)
    draw_row(ui, rows[index], table(visible.row(index / tables), index % tables));
  ui.end_list();
}

}  // namespace regionlab::gui
