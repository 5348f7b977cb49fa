// The list of a table's cells, in the order in which they are stored.
#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/views/data/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kLineHeight = 22;
constexpr float kHeadHeight = 22;
constexpr float kLinesPerTurn = 3;

// Keys and columns get what their longest needs, within limits, and values get the rest.
struct Widths {
  float row = 56, column = 52, timestamp = 68;

  Widths(const Ui& ui, const TablePage& page, float whole) {
    const auto step_up = [](float width) { return std::ceil((width + 1) / 16) * 16; };
    for (const CellLine& line : page.lines) {
      if (line.starts_row) row = std::max(row, step_up(ui.width_of(legible(line.cell.row), kSmallCode)));
      column = std::max(
          column, step_up(ui.width_of(column_of(line.cell.family, line.cell.qualifier, line.cell.type), kSmallCode)));
      timestamp = std::max(timestamp, ui.width_of(format_timestamp(line.cell.timestamp), kSmall) > 68 ? 84.0F : 0);
    }
    const float flexible = whole - timestamp - 250;
    column = std::min(column, flexible * 0.33F);
    row = std::min(row, flexible - column - 76);
  }
};

struct Columns {
  Rect row, column, timestamp, value, place, standing;

  Columns(Rect line, const Widths& widths) {
    line = line.inset(8, 0);
    row = line.cut_left(widths.row, 8);
    column = line.cut_left(widths.column, 8);
    timestamp = line.cut_left(widths.timestamp, 8);
    standing = line.cut_right(108, 4);
    place = line.cut_right(86, 6);
    value = line;
  }
};

void draw_heads(const Ui& ui, const Columns& heads) {
  const std::pair<Rect, Phrase> titles[] = {{heads.row, {"Row", "行键"}},
                                            {heads.column, {"Column", "列"}},
                                            {heads.timestamp, {"Timestamp", "时间戳"}},
                                            {heads.value, {"Value", "值"}},
                                            {heads.place, {"Lives in", "存放位置"}},
                                            {heads.standing, {"To a read", "读取时"}}};
  for (const auto& [place, title] : titles) ui.write(place, title, kTiny, ui.colors().muted);
}

void draw_line(const Ui& ui, const CellLine& line, Columns columns) {
  const Palette& colors = ui.colors();
  if (line.starts_row) ui.write(columns.row, legible(line.cell.row), kSmallCode, colors.text);
  if (line.kind != CellLine::Kind::cell) {
    const Phrase more = line.kind == CellLine::Kind::more_versions
                            ? Phrase{"… and older versions of this column", "……该列还有更旧的版本"}
                            : Phrase{"… and more cells in this row", "……该行还有更多单元格"};
    ui.write({columns.column.x, columns.column.y, columns.standing.right() - columns.column.x, columns.column.height},
             more, kSmall, colors.faint);
    return;
  }
  const bool is_marker = line.standing == Standing::marker;
  const bool is_hidden = !is_readable(line.standing) && !is_marker;
  const Color ink = is_hidden ? colors.faint : line.standing == Standing::newest ? colors.text : colors.muted;
  ui.write(columns.column, column_of(line.cell.family, line.cell.qualifier, line.cell.type), kSmallCode, ink);
  ui.write(columns.timestamp, format_timestamp(line.cell.timestamp), kSmall, is_hidden ? colors.faint : colors.muted);
  const float written =
      ui.write(columns.value, line.value, is_marker ? kSmall : kSmallCode, is_marker ? colors.danger : ink);
  if (is_hidden) ui.fill({columns.value.x, std::round(columns.value.center().y), written, 1}, colors.faint);
  write_place(ui, columns.place, line.file, is_hidden ? 0.7F : 1);
  const Status label = label_of(line.standing);
  const Icon icon = is_marker                           ? Icon::flag
                    : is_hidden                         ? Icon::cross
                    : line.standing == Standing::newest ? Icon::eye
                                                        : Icon::clock;
  const Color tone = line.standing == Standing::older_version ? colors.muted : colors.of(label.tone);
  write_icon(ui, columns.standing, icon, is_hidden ? colors.faint : tone, is_hidden ? 10 : 12);
  ui.write(columns.standing, label.text, kSmall, tone);
}

Phrase emptiness_of(const DataBrowser& browser) {
  if (browser.page().offline) return {"No store file of it has any row.", "它的 HFile 中没有任何行。"};
  return browser.shows_hidden() ? Phrase{"The table is empty. Put a row in the console, and it appears here.",
                                         "表是空的。在控制台 put 一行，它就会出现在这里。"}
                                : Phrase{"No cell here is visible to a read.", "这里没有可以读到的单元格。"};
}

}  // namespace

std::size_t CellTable::lines_in(const Rect& area) {
  return static_cast<std::size_t>(std::max((area.height - kHeadHeight - 6) / kLineHeight, 1.0F));
}

void CellTable::draw(Ui& ui, Workspace& workspace, DataBrowser& browser, Rect area) {
  const Palette& colors = ui.colors();
  const TablePage& page = browser.page();
  const Rect whole = area;
  ui.name("cells", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(4, 3);
  const Widths widths(ui, page, area.width);
  draw_heads(ui, Columns(area.cut_top(kHeadHeight), widths));
  if (page.offline) {
    Rect warning = area.cut_bottom(kLineHeight + 2).inset(8, 0);
    write_status(ui, warning,
                 {text("{} is offline: only what its files hold is listed.", "{} 已离线：只列出其 HFile 中的数据。",
                       title_of(*page.offline)),
                  Tone::warning});
  }
  if (page.lines.empty()) ui.write(area.inset(8, 0), emptiness_of(browser), kSmall, colors.faint, Align::center);

  std::int64_t scroll = 0;
  for (std::size_t index = 0; index < page.lines.size() && area.height >= kLineHeight; ++index) {
    const CellLine& line = page.lines[index];
    const Rect place = area.cut_top(kLineHeight);
    const Touch touch = ui.touch(fmt::format("cell/{}", index), place);
    if (line.starts_row) ui.fill({place.x + 6, place.y, place.width - 12, 1}, colors.line.faded(0.7F));
    const bool is_first_of_its_key = index == 0 || page.lines[index - 1].cell != line.cell;
    draw_line_background(ui, place, line.cell == browser.cell() && is_first_of_its_key, touch.hovered);
    draw_line(ui, line, Columns(place, widths));
    if (touch.focused && index == 0 && !browser.is_at_top() && ui.take(Key::up)) scroll = -1;
    if (touch.focused && index + 1 == page.lines.size() && ui.take(Key::down)) scroll = 1;
    if (line.kind != CellLine::Kind::cell) continue;
    if (touch.rested) ui.tooltip(touch, legible(line.cell.row), line.explanation);
    if (touch.clicked) workspace.selection = line.cell;
  }
  if (!browser.is_at_top()) draw_icon(ui, Icon::more, whole.at(1, 0) + Point{-14, 12}, 11, colors.faint);
  if (page.has_more) draw_icon(ui, Icon::expand, whole.at(1, 1) + Point{-12, -10}, 10, colors.faint);
  if (scroll != 0) browser.scroll(workspace, scroll);
  take_keys(ui, workspace, browser, whole);
}

void CellTable::take_keys(Ui& ui, Workspace& workspace, DataBrowser& browser, const Rect& area) {
  const auto page = static_cast<float>(std::max<std::size_t>(lines_in(area), 2) - 1);
  wheel_ -= ui.wheel(area) * kLinesPerTurn;
  const bool has_mouse = area.contains(ui.mouse());  // or else the page keys are a lesson's
  if (ui.take(Key::close_bracket) || (has_mouse && ui.take(Key::page_down))) wheel_ += page;
  if (ui.take(Key::open_bracket) || (has_mouse && ui.take(Key::page_up))) wheel_ -= page;
  const auto lines = static_cast<std::int64_t>(wheel_);
  if (lines == 0) return;
  wheel_ -= real(lines);
  browser.scroll(workspace, lines);
}

}  // namespace regionlab::gui
