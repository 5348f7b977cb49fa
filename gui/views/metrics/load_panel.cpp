#include "gui/views/metrics/load_panel.h"

#include <fmt/format.h>

#include "gui/toolkit/controls.h"
#include "gui/views/charts/chart_parts.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

using enum LoadColumn;

constexpr float kLoadRowHeight = 25;
constexpr float kNarrowestName = 210;
constexpr std::size_t kFewGroups = 6;  // they start open

// In order of importance, since a narrow table leaves out the last.
constexpr std::pair<LoadColumn, float> kWidths[] = {{requests, 120}, {files, 52},  {memstore, 96}, {file_bytes, 76},
                                                    {regions, 80},   {writes, 88}, {reads, 80},    {locality, 88}};

std::vector<std::pair<LoadColumn, Rect>> columns_in(Rect row, Grouping grouping) {
  std::array<float, kLoadColumns> widths{};
  float rest = row.width;
  for (const auto& [column, width] : kWidths) {
    if (rest - width < kNarrowestName) break;
    if (column == regions && grouping == Grouping::regions) continue;
    widths[static_cast<std::size_t>(column)] = width;
    rest -= width;
  }
  widths[0] = rest;
  std::vector<std::pair<LoadColumn, Rect>> columns;
  for (std::size_t column = 0; column < kLoadColumns; ++column) {
    if (widths[column] > 0) columns.emplace_back(static_cast<LoadColumn>(column), row.cut_left(widths[column]));
  }
  return columns;
}

}  // namespace

void LoadPanel::draw(Ui& ui, Workspace& workspace, Rect header, Rect area) {
  const Words groupings[] = {Phrase{"By server", "按服务器"}, Phrase{"By table", "按表"}, Phrase{"Regions", "Region"}};
  const Rect place = header.cut_right(width_of_segments(ui, groupings));
  if (const auto index = segments(ui, "load-by", place, groupings, static_cast<std::size_t>(order_.grouping)))
    order_.grouping = static_cast<Grouping>(*index);
  ui.name("load-table", area);
  const Columns columns = columns_in(area.cut_top(24, 2), order_.grouping);
  draw_headings(ui, columns);
  refresh(workspace);

  const std::vector<const Load*> rows = table_.rows([&](const Load& group) { return is_open(group); });
  if (rows.empty()) {
    return draw_empty_state(
        ui, area, Icon::table, Phrase{"No region is open", "没有已上线的 Region"},
        Phrase{"Create a table, and its regions are listed here.", "建一张表，它的 Region 就会列在这里。"});
  }
  const VisibleRows visible = ui.begin_list("load-rows", {area.x, area.y, area.width + kScrollBar, area.height},
                                            rows.size(), kLoadRowHeight, {});
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    Rect row = visible.row(index);
    row.width = area.width;
    draw_row(ui, workspace, *rows[index], row, columns);
  }
  ui.end_list();
}

// While the run plays, twice a simulated second is as often as anyone can read it.
void LoadPanel::refresh(const Workspace& workspace) {
  const Run& run = workspace.run();
  const std::tuple now(workspace.history(), run.moment(), order_);
  const auto& [history, moment, order] = table_of_;
  const Duration age = run.now() - moment.time;
  const bool is_fresh = workspace.player().is_moving() && history == workspace.history() && order == order_ &&
                        age >= 0_s && age.seconds() < workspace.player().speed() / 2;
  if (!is_fresh && std::exchange(table_of_, now) != now) table_ = {run, order_};
}

bool LoadPanel::is_open(const Load& group) const {
  const auto chosen = opened_.find(group.cell(name));
  return chosen != opened_.end() ? chosen->second : table_.groups() <= kFewGroups;
}

void LoadPanel::draw_headings(Ui& ui, const Columns& columns) {
  for (const auto& [column, area] : columns) {
    const LoadHeading& heading = heading_of(column);
    const Touch touch = ui.touch(fmt::format("load-column/{}", heading.label), area);
    if (touch.clicked) {
      order_.descending = column == order_.column ? !order_.descending : column != name;
      order_.column = column;
    }
    ui.tooltip(touch, heading.label, heading.meaning);
    const bool is_sorted = column == order_.column;
    const Color color = is_sorted || touch.hovered ? ui.colors().text : ui.colors().muted;
    const Rect text = area.inset(8, 0);
    const float width = ui.write(text, heading.label, kCaption, color, column == name ? Align::left : Align::right);
    const Point at{column == name ? text.x + width + 9 : text.right() - width - 9, text.center().y};
    if (is_sorted) draw_icon(ui, order_.descending ? Icon::expand : Icon::collapse, at, 11, ui.colors().accent);
    ui.fill({area.x, area.bottom(), area.width, 1}, ui.colors().line);
  }
}

void LoadPanel::draw_row(Ui& ui, Workspace& workspace, const Load& load, const Rect& area, const Columns& columns) {
  const Palette& colors = ui.colors();
  const std::string id =
      load.is_region ? fmt::format("{}@{}", load.region.id.value, load.server.number) : load.cell(name);
  const Touch touch = ui.touch("load-row/" + id, area);
  const bool is_selected = workspace.selection == load.selection();
  // A click on the arrow only opens or closes; one elsewhere selects first.
  const bool is_on_arrow = touch.released && ui.mouse().x < area.x + 24;
  if (!load.is_region && touch.clicked && (is_on_arrow || is_selected || !is_open(load))) opened_[id] = !is_open(load);
  if (!is_on_arrow || load.is_region) select_on_click(ui, workspace, touch, load.selection());
  if (!load.is_region) ui.fill(area.inset(0, 1), colors.card.faded(0.7F), 5);
  if (is_selected || touch.hovered) ui.fill(area.inset(0, 1), colors.accent.faded(is_selected ? 0.2F : 0.08F), 5);

  for (const auto& [column, heading] : columns) {
    Rect cell = Rect{heading.x, area.y, heading.width, area.height}.inset(8, 0);
    if (column == name) {
      draw_name(ui, workspace, load, cell);
      continue;
    }
    const Color ink = load[column] > 0 ? colors.text : colors.faint;
    ui.write(cell, load.cell(column), load.is_region ? kSmall : Font{Face::figures, 12.5F}, ink, Align::right);
    if (column != requests) continue;
    const Rect bar = cell.cut_left(cell.width - 50).with_height(6);
    ui.meter(bar, share_of(load[requests], table_.most_requests()),
             load.server ? colors.of(load.server) : colors.request);
  }
}

void LoadPanel::draw_name(const Ui& ui, const Workspace& workspace, const Load& load, Rect area) const {
  const Palette& colors = ui.colors();
  if (load.is_region) {
    if (order_.grouping != Grouping::regions) area.cut_left(18);
    draw_icon(ui, Icon::region, area.cut_left(12, 6).center(), 12, colors.region);
    if (order_.grouping != Grouping::servers) ui.write_last(area, name_of(load.server), kSmall, colors.of(load.server));
    ui.write(area, load.cell(name), kSmall, colors.text);
    return;
  }
  const Point arrow = area.cut_left(12, 6).center();
  if (load[regions] > 0) draw_icon(ui, is_open(load) ? Icon::expand : Icon::next, arrow, 11, colors.muted);
  draw_icon(ui, load.server ? Icon::server : Icon::table, area.cut_left(12, 6).center(), 13,
            load.server ? colors.of(load.server) : colors.muted);
  ui.write_next(area, load.cell(name), {Face::bold, 13}, colors.text);
  const NodeCard* card = load.server && !workspace.operator_only ? workspace.cluster().find(load.server) : nullptr;
  if (card != nullptr && card->health != Health::up)
    ui.write(area, card->status.text, kSmall, colors.of(card->status.tone));
}

}  // namespace regionlab::gui
