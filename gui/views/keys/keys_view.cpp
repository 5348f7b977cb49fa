#include "gui/views/keys/keys_view.h"

#include "gui/model/charts/played.h"
#include "gui/toolkit/controls.h"
#include "gui/views/keys/warnings.h"

namespace regionlab::gui {
namespace {

constexpr float kEditorWidth = 300;
constexpr float kNarrowestWithEditor = 840;
constexpr float kLeastDrag = 12;  // a drag that is thinner than this zooms only along its length

const Metrics& metrics_of(const Workspace& workspace) { return workspace.furthest().journal().metrics(); }

}  // namespace

void KeysView::draw(Ui& ui, Workspace& workspace, Rect area) {
  if (std::exchange(history_, workspace.history()) != workspace.history()) {
    map_ = {};
    std::get<0>(hottest_of_) = SIZE_MAX;
    if (std::exchange(scenario_, &workspace.run().scenario()) != &workspace.run().scenario()) show_table({});
  }
  const std::optional<TableIndex> table = choose_table(workspace);
  if (!table) {
    ui.panel(area);
    return draw_empty_state(
        ui, area, Icon::table, Phrase{"No table yet", "还没有表"},
        Phrase{"Create a table and write to it. This view then shows which row keys are busy, and when.",
               "先建一张表并写入数据，这里就会显示哪些行键在什么时候最繁忙。"});
  }

  const bool has_editor = !workspace.operator_only && editor_.follow(ui, workspace, table_);
  const bool is_wide = area.width >= kNarrowestWithEditor && workspace.beside == nullptr;
  const Rect editor =
      has_editor && is_wide ? area.cut_right(kEditorWidth + (area.width > 1100 ? 40.0F : 0.0F), 8) : Rect{};
  area = begin_panel(ui, area);
  Rect header = area.cut_top(kHeaderHeight, 6);
  draw_header(ui, metrics_of(workspace), header, is_wide);
  if (has_editor && !is_wide) editor_.draw_line(ui, workspace, area);
  // In a drill, the diagnosis is the learner's to make.
  if (!workspace.operator_only) draw_warnings(ui, workspace, *table, is_wide ? area.cut_top(24, 6) : header);

  if (has_editor && !is_wide && area.height > 200) editor_.draw_reads_in_brief(ui, area.cut_bottom(17, 5));
  Rect footer = area.cut_bottom(20, 2);
  draw_heat_legend(ui, footer);
  draw_hottest(ui, workspace, *table, footer);
  area.cut_top(4);
  draw_map(ui, workspace, *table, area);
  if (has_editor && is_wide) editor_.draw_panel(ui, workspace, editor);
}

// The selection's, or else the busiest.
std::optional<TableIndex> KeysView::choose_table(const Workspace& workspace) {
  const Metrics& metrics = metrics_of(workspace);
  const auto& tables = metrics.tables();
  if (std::exchange(seen_selection_, workspace.selection) != workspace.selection) {
    const auto* region = std::get_if<RegionId>(&workspace.selection);
    const RegionChip* chip = region != nullptr ? workspace.cluster().find(*region).second : nullptr;
    if (chip != nullptr && !is_system_table(chip->info.table)) show_table(chip->info.table);
    if (const auto* selected = std::get_if<SelectedTable>(&workspace.selection)) show_table(selected->table);
  }
  const std::optional<TableIndex> of_finding = workspace.finding ? workspace.finding->table : std::nullopt;
  if (std::exchange(seen_finding_table_, of_finding) != of_finding && of_finding && *of_finding < tables.size())
    show_table(tables[*of_finding]);
  if (!std::ranges::contains(tables, table_) || is_system_table(table_)) table_settled_at_ = 0;
  if (metrics.frames().size() >= table_settled_at_) {
    const std::optional<TableIndex> busiest = busiest_table(metrics);
    if (!busiest) return std::nullopt;
    show_table(tables[*busiest]);
    table_settled_at_ = 2 * metrics.frames().size() + 1;
  }
  return static_cast<TableIndex>(std::ranges::find(tables, table_) - tables.begin());
}

void KeysView::show_table(const TableName& table) {
  table_settled_at_ = SIZE_MAX;
  if (std::exchange(table_, table) != table) show_all();
}

void KeysView::show_all() {
  zoom_.reset();
  from_key_.clear();
  to_key_.clear();
}

void KeysView::draw_header(Ui& ui, const Metrics& metrics, Rect& row, bool has_title) {
  if (has_title) ui.write_next(row, Phrase{"Requests by row key", "按行键分布的请求"}, kStrong, ui.colors().text, 12);
  std::vector<TableName> tables;
  std::ranges::copy_if(metrics.tables(), std::back_inserter(tables),
                       [](const auto& one) { return !is_system_table(one); });
  std::ranges::sort(tables);
  const auto items = [&] {
    std::vector<MenuItem> list;
    list.reserve(tables.size());
    for (const TableName& table : tables) list.push_back({.label = Text::verbatim(table), .selected = table == table_});
    return list;
  };
  if (const auto index = picker(ui, "keys-table", row, {table_}, 150, items)) show_table(tables[*index]);

  const Words kinds[] = {Phrase{"All", "全部"}, Phrase{"Writes", "写"}, Phrase{"Reads", "读"}};
  const Rect place = row.cut_left(width_of_segments(ui, kinds), 10);
  if (const auto index = segments(ui, "keys-counted", place, kinds, static_cast<std::size_t>(counted_)))
    counted_ = static_cast<HeatOf>(*index);
  const bool is_zoomed = zoom_.is_zoomed() || !from_key_.empty() || !to_key_.empty();
  if (is_zoomed && whole_run_button(ui, "keys-show-all", row)) show_all();
}

void KeysView::draw_map(Ui& ui, Workspace& workspace, TableIndex table, const Rect& area) {
  const Metrics& metrics = metrics_of(workspace);
  if (metrics.frames().empty()) {
    return draw_empty_state(ui, area, Icon::play, Phrase{"Nothing has run yet", "还没有开始运行"},
                            Phrase{"Press Space. Time will run across and row keys down; busy keys glow.",
                                   "按空格键开始。横轴是时间，纵轴是行键，越繁忙的行键越亮。"});
  }
  const Duration playhead = workspace.player().playhead();
  zoom_.follow(played_window(workspace), playhead);
  const Window summed = zoom_.is_zoomed() ? zoom_.window() : summary_window(workspace);
  if (!map_.follow(metrics, {table, summed, counted_, from_key_, to_key_})) ui.keep_working();
  if (map_.heatmap() == nullptr) return;

  const HeatPlot plot(*map_.heatmap(), zoom_.window(), area);
  const Gesture gesture = touch_plot(ui, "keys-heatmap", plot.plot());
  plot.draw(ui, workspace);
  plot.explain(ui, gesture.touch, metrics);
  if (gesture.drag) follow_drag(ui, plot, gesture);
  if (gesture.click) {
    workspace.player().seek(plot.scale().time_at(gesture.click->x));
    workspace.finding.reset();
    if (const Heatmap::Tenure* tenure = plot.tenure_at(*gesture.click)) workspace.selection = tenure->region;
  }
  wheel_zoom(ui, plot.plot(), plot.scale(), zoom_);
  if (steer_zoom(ui, gesture.touch, zoom_, playhead)) show_all();
}

void KeysView::follow_drag(const Ui& ui, const HeatPlot& plot, const Gesture& gesture) {
  Rect drag = *gesture.drag;
  const bool takes_keys = drag.height >= kLeastDrag;
  const bool takes_time = drag.width >= kLeastDrag || !takes_keys;
  if (!takes_keys) drag = {drag.x, plot.plot().y, drag.width, plot.plot().height};
  if (!takes_time) drag = {plot.plot().x, drag.y, plot.plot().width, drag.height};
  if (!gesture.is_dropped) return draw_drag(ui, drag);

  if (takes_time) zoom_.show({plot.scale().time_at(drag.x), plot.scale().time_at(drag.right())});
  if (!takes_keys) return;
  const auto& bands = map_.heatmap()->bands();
  from_key_ = bands[plot.band_at(drag.y)].start;
  const auto after =
      std::ranges::upper_bound(bands, bands[plot.band_at(drag.bottom())].start, {}, &Heatmap::Band::start);
  if (after != bands.end()) to_key_ = after->start;
}

void KeysView::draw_hottest(Ui& ui, const Workspace& workspace, TableIndex table, Rect& row) {
  const std::tuple now(workspace.run().journal().metrics().frames().size(), table, counted_);
  if (std::exchange(hottest_of_, now) != now)
    hottest_ = hottest_server(metrics_of(workspace), {.table = table, .counted = counted_}, workspace.run().now());
  if (!hottest_) return;
  const bool is_hot = hottest_->share > std::min(2 * hottest_->even_share + 0.03, 0.5 + hottest_->even_share / 2);
  ui.name("keys-hottest", row);
  ui.explain(row, Phrase{"The busiest server", "最忙的服务器"},
             Phrase{"Its share of the table's requests, in the last second that had any.",
                    "在最近有请求的一秒内，它承担了这张表多大比例的请求。"});
  ui.write_next(row, text("{} takes {}", "{} 承担 {}", name_of(hottest_->server), format_percent(hottest_->share)),
                kStrong, is_hot ? ui.colors().warning : ui.colors().text);
  ui.write(row, text("an even share is {}", "均匀时为 {}", format_percent(hottest_->even_share)), kSmall,
           ui.colors().muted);
}

}  // namespace regionlab::gui
