#include "gui/frame/differences_panel.h"

#include "gui/frame/parts.h"
#include "gui/model/event_list.h"

namespace regionlab::gui {
namespace {

constexpr float kRowHeight = 21;
constexpr float kWidthForThree = 1180;
constexpr float kTableGap = 28;

struct Columns {
  Rect name, first, second, change;

  explicit Columns(Rect row) : change(row.cut_right(62)) {
    const float width = std::max(row.width * 0.2F, 68.0F);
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
  ui.write(columns.first, name_beside_other(*second.beside), kCaption, ink, Align::right);
  ui.write(columns.second, name_beside_other(second), kCaption, ink, Align::right);
  ui.write(columns.change, Phrase{"Change", "变化"}, kCaption, ink, Align::right);
}

void draw_row(Ui& ui, const Comparison::Row& row, const Rect& area) {
  const Palette& colors = ui.colors();
  Columns columns(area);
  const Comparison::Cell& cell = row.cells.back();
  const Color ink = row.differs ? colors.text : colors.muted;
  // Only the metric's own name tells its scope and window.
  const bool is_named = row.meaning.empty() || row.metric.contains('(');
  if (!is_named || ui.width_of(row.meaning, kProse) + ui.width_of(row.metric, kSmallCode) + 8 < columns.name.width)
    ui.write_next(columns.name, row.meaning, kProse, ink);
  if (is_named) ui.write(columns.name, row.metric, kSmallCode, ink);
  if (area.contains(ui.mouse())) ui.explain(area, row.meaning, row.metric);
  ui.write(columns.first, row.cells.front().shown, kProse, ink, Align::right);
  ui.write(columns.second, cell.shown, kProse, ink, Align::right);
  const Tone tone = cell.trend == Comparison::Trend::better  ? Tone::good
                    : cell.trend == Comparison::Trend::worse ? Tone::danger
                                                             : Tone::muted;
  ui.write_last(columns.change, cell.change, kCaption, colors.of(tone), 4);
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
      ui.begin_list("difference-list", area, (rows.size() + tables - 1) / tables, kRowHeight, {});
  for (std::size_t index = visible.first * tables; index < std::min(visible.end * tables, rows.size()); ++index)
    draw_row(ui, rows[index], table(visible.row(index / tables), index % tables));
  ui.end_list();
}

}  // namespace regionlab::gui
