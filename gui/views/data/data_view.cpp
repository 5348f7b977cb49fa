#include "gui/views/data/data_view.h"

#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

void draw_table_picker(Ui& ui, Workspace& workspace, const TableName& shown, Rect& header) {
  std::vector<TableName> tables;
  const auto items = [&] {
    tables = user_tables(workspace.cluster());
    tables.emplace_back(kMetaTable);
    std::vector<MenuItem> list;
    list.reserve(tables.size());
    for (const TableName& table : tables) list.push_back({.label = Text::verbatim(table), .selected = table == shown});
    return list;
  };
  const Button button{.label = shown, .lead = Icon::table};
  if (const auto index = picker(ui, "data-table", header, button, header.width * 0.3F, items))
    workspace.selection = SelectedTable{tables[*index]};
}

}  // namespace

void DataView::draw(Ui& ui, Workspace& workspace, Rect area) {
  ui.panel(area);
  const Rect whole = area;
  const bool is_roomy = area.height > 380;
  const bool is_wide = area.width > 860;
  area = area.inset(is_roomy ? 14 : 10, is_roomy ? 10 : 7);
  const Rect header = area.cut_top(28, is_roomy ? 8 : 5);
  const Rect story = area.cut_bottom(is_roomy ? 92 : 68, is_roomy ? 8 : 5);
  const Rect read = is_wide ? area.cut_right(std::clamp(area.width * 0.3F, 270.0F, 370.0F), 10) : area;
  browser_.follow(workspace, CellTable::lines_in(area), ui.frame_seconds());
  if (browser_.table().empty()) {
    return draw_empty_state(ui, whole, Icon::table, Phrase{"There is no table yet", "还没有表"},
                            Phrase{"Type  create 'users', 'cf'  in the console, and put a row. This view shows every "
                                   "version of every cell, and where it is stored.",
                                   "在控制台输入  create 'users', 'cf' ，再 put "
                                   "一行。本视图会显示每个单元格的所有版本，以及它们存放在哪里。"});
  }

  if (std::exchange(was_explaining_, browser_.was_asked_to_explain()) != browser_.was_asked_to_explain())
    shows_read_ = was_explaining_;
  // What a lesson points at must be on show.
  if (std::exchange(highlight_, workspace.highlight) != workspace.highlight &&
      (highlight_ == "read" || highlight_ == "cells"))
    shows_read_ = highlight_ == "read";
  draw_header(ui, workspace, header, is_wide);
  if (is_wide || !shows_read_) cells_.draw(ui, workspace, browser_, area);
  if (is_wide || shows_read_) draw_read_trace(ui, workspace, browser_.trace(), read);
  const std::optional<SelectedCell>& cell = browser_.cell();
  if (!cell) {
    ui.fill(story, ui.colors().card, 8);
    ui.write(story, Phrase{"Click a cell for its life story.", "点击一个单元格，查看它的经历。"}, kSmall,
             ui.colors().faint, Align::center);
    return;
  }
  work_in_slices(ui, workspace, [&] { return story_.work(workspace, *cell); });
  const std::vector<CellLine>& lines = browser_.page().lines;
  const auto line = std::ranges::find(lines, *cell, &CellLine::cell);
  draw_story_strip(ui, workspace, *cell, line == lines.end() ? nullptr : &*line, story_.chapters(workspace.run()),
                   story);
}

void DataView::draw_header(Ui& ui, Workspace& workspace, Rect header, bool is_wide) {
  draw_table_picker(ui, workspace, browser_.table(), header);
  if (!is_wide) {
    const Words labels[] = {Phrase{"Cells", "单元格"}, Phrase{"Read", "读取"}};
    const auto picked = segments(ui, "data-part", header.cut_right(width_of_segments(ui, labels), 10).with_height(26),
                                 labels, shows_read_ ? 1 : 0);
    if (picked) shows_read_ = *picked == 1;
  }
  const Phrase label = is_wide ? Phrase{"Show what no read returns", "显示读不到的数据"} : Phrase{"Hidden", "隐藏的"};
  const Rect box = header.cut_right(ui.width_of(label, kBody) + 26, 12);
  const Rect field = header.cut_left(std::min(header.width, 300.0F));
  if (boxed_field(ui, "data-row", field, typed_row_, {Phrase{"Get a row key", "输入行键并读取"}, kCode}) &&
      !typed_row_.empty())
    workspace.selection = SelectedCell{browser_.table(), to_bytes_binary(typed_row_)};
  if (bool shows = browser_.shows_hidden(); checkbox(ui, "data-hidden", box, label, shows)) browser_.show_hidden(shows);
  ui.explain(box, {},
             Phrase{"Delete markers, and the cells that are deleted, expired or past VERSIONS but still stored.",
                    "删除标记，以及已删除、已过期或超出版本数但仍被保存着的单元格。"});
}

}  // namespace regionlab::gui
