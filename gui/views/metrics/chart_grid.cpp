#include "gui/views/metrics/chart_grid.h"

#include <fmt/format.h>

#include "gui/model/charts/played.h"
#include "gui/model/panels/event_list.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kRowsPerFrame = 40'000;
constexpr float kGap = 8;
constexpr std::size_t kMostFaults = 40;

Color color_of(Curve curve, const Palette& colors) {
  switch (curve) {
    case Curve::errors:
    case Curve::worst:
    case Curve::queued_calls: return colors.danger;
    case Curve::p99:
    case Curve::disk: return colors.warning;
    case Curve::gets:
    case Curve::hottest_region:
    case Curve::blocks_per_read: return colors.accent;
    case Curve::scans: return colors.region;
    case Curve::queued_flushes:
    case Curve::memstore: return colors.memstore;
    case Curve::compactions: return colors.split;
    case Curve::most_store_files:
    case Curve::files_per_read: return colors.store_file;
    case Curve::hit_ratio:
    case Curve::cache: return colors.block_cache;
    default: return colors.request;
  }
}

// Each line of a chart has a shape of its own, in the legend and on the line.
void draw_marker(const Ui& ui, std::size_t line, Point at, Color color) {
  switch (line) {
    case 0: return ui.disc(at, 3.5F, color);
    case 1: return ui.fill(Rect::around(at, 6.5F, 6.5F), color);
    case 2: return ui.polygon({at + Point{0, -4.5F}, at + Point{4.2F, 3.2F}, at + Point{-4.2F, 3.2F}}, color);
    default:
      return ui.polygon({at + Point{0, -4.5F}, at + Point{4.5F, 0}, at + Point{0, 4.5F}, at + Point{-4.5F, 0}}, color);
  }
}

// One chart's lines, for one frame.
struct Plot {
  const Chart& chart;
  const Trends& trends;
  Rect area;
  TimeScale time;
  ValueScale values;
  Duration played;

  Point point_of(std::size_t column, float value) const {
    const Window span = trends.columns().time_of(column);
    return {time.x_of((span.from + std::min(span.to, played)) / 2), area.at(0, 1 - values.height_of(value)).y};
  }

  // A line of zeros is left out where another says more.
  bool is_worth_drawing(const Chart::Line& line) const {
    for (std::size_t column = 0; column < trends.columns().size(); ++column) {
      const std::optional<float> value = trends.at(line.curve, column);
      if (value && (*value > 0 || line.curve > Curve::errors)) return true;
    }
    return false;
  }

  void draw_levels(const Ui& ui) const {
    for (const double level : values.levels(static_cast<std::size_t>(area.height / 22) + 1)) {
      const float y = area.at(0, 1 - values.height_of(level)).y;
      ui.fill({area.x, y, area.width, 1}, ui.colors().line.faded(0.7F));
      ui.write({area.x - 50, y - 7, 45, 14}, level == 0 ? "0" : chart.format(level), kTiny, ui.colors().muted,
               Align::right);
    }
  }

  void draw_peak(const Ui& ui, const Rect& title) const {
    if (values.peak <= values.top) return;
    ui.write(title, text("peak {}", "峰值 {}", chart.format(values.peak)), kTiny, ui.colors().muted, Align::right);
  }

  void draw_line(const Ui& ui, const Chart::Line& line, bool is_filled) const {
    const Color color = color_of(line.curve, ui.colors());
    std::vector<Point> points;
    const auto finish_stretch = [&] {
      if (points.size() == 1) ui.disc(points.front(), 1.8F, color);
      if (points.size() > 1 && is_filled) ui.fill_under(points, area.bottom(), color.faded(0.1F));
      if (points.size() > 1) ui.line(points, color, 1.5F);
      points.clear();
    };
    const TimeColumns& columns = trends.columns();
    for (std::size_t column = columns.column_of(time.window.from); column <= columns.column_of(time.window.to);
         ++column) {
      const std::optional<float> value = trends.at(line.curve, column);
      value ? points.push_back(point_of(column, *value)) : finish_stretch();
    }
    finish_stretch();
  }

  // The legend reads out each line at this time, and marks it there.
  void read_out(const Ui& ui, Rect row, std::span<const Chart::Line* const> lines, Duration at) const {
    const std::size_t column = trends.columns().column_of(std::min(at, played) - 1_ns);
    std::vector<std::string> readings;
    float width = 0;
    for (const Chart::Line* line : lines) {
      const std::optional<float> value = trends.at(line->curve, column);
      const bool is_rate = line->curve <= Curve::errors && value >= 5;
      readings.push_back(value ? chart.format(is_rate ? std::round(*value) : *value) : "–");
      width += 14 + ui.width_of(line->name, kTiny) + ui.width_of(readings.back(), kCaption);
    }
    const float gap = std::clamp((row.width - width) / real(lines.size()), 2.0F, 12.0F);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const Chart::Line& line = *lines[index];
      const auto shape = static_cast<std::size_t>(&line - chart.lines.data());
      const Color color = color_of(line.curve, ui.colors());
      const std::optional<float> value = trends.at(line.curve, column);
      if (value && time.shows(at)) draw_marker(ui, shape, point_of(column, *value), color);
      draw_marker(ui, shape, row.cut_left(8, 3).center(), color);
      ui.write_next(row, line.name, kTiny, ui.colors().muted, 3);
      ui.write_next(row, readings[index], kCaption, ui.colors().text, gap);
    }
  }
};

void draw_faults(Ui& ui, const Workspace& workspace, const Plot& plot) {
  const Run& run = workspace.furthest();
  const std::vector<EventId>& faults = workspace.chronicle().faults();
  const auto time_of = [&](EventId id) { return run.since_zero(run.journal().event(id).time); };
  const std::span shown(std::ranges::lower_bound(faults, plot.time.window.from, {}, time_of),
                        std::ranges::upper_bound(faults, plot.time.window.to, {}, time_of));
  for (const EventId id : shown.first(std::min(shown.size(), kMostFaults))) {
    const Event& event = run.journal().event(id);
    if (workspace.withholds(event)) continue;
    const float x = plot.time.x_of(time_of(id));
    const Color color = ui.colors().of(tone_of(event));
    ui.fill({x, plot.area.y, 1, plot.area.height}, color.faded(0.35F));
    draw_icon(ui, Icon::bolt, {x, plot.area.y + 1}, 11, color);
    const Rect near{x - 5, plot.area.y - 5, 10, plot.area.height + 5};
    if (near.contains(ui.mouse())) ui.explain(near, {}, wording_of(event));
  }
}

}  // namespace

bool ChartGrid::Feed::follow(const Workspace& workspace, Window window, NodeId server) {
  const Metrics& metrics = workspace.furthest().journal().metrics();
  if (std::exchange(history, workspace.history()) != workspace.history()) trends = {};
  if (metrics.frames().empty()) return true;
  if (trends.latest() == nullptr || !trends.latest()->is_of(window, server)) trends.renew({metrics, window, server});
  return trends.follow(metrics, workspace.beside != nullptr ? kRowsPerFrame / 4 : kRowsPerFrame);
}

void ChartGrid::draw(Ui& ui, Workspace& workspace, Rect header, const Rect& area) {
  zoom_.follow(played_window(workspace), workspace.player().playhead());
  const NodeId server = draw_scope(ui, workspace, header);
  const Window summed = zoom_.is_zoomed() ? zoom_.window() : summary_window(workspace);
  if (!own_.follow(workspace, summed, server)) ui.keep_working();
  if (workspace.beside == nullptr) beside_ = {};
  if (workspace.beside != nullptr && !beside_.follow(*workspace.beside, summed, server)) ui.keep_working();
  if (workspace.furthest().journal().metrics().frames().empty()) {
    return draw_empty_state(ui, area, Icon::play, Phrase{"Nothing has run yet", "还没有开始运行"},
                            Phrase{"Press Space, and throughput, latency, queues and caches are charted here.",
                                   "按空格键开始，这里会画出吞吐、延迟、队列和缓存的曲线。"});
  }
  if (own_.trends.shown() == nullptr) return;

  // Whole rows fill the height, and the rest scroll.
  const auto columns = static_cast<std::size_t>(std::clamp((area.width + kGap) / 290, 1.0F, 3.0F));
  const float rows_in_sight = std::clamp(std::floor((area.height + kGap) / 140), 1.0F, 3.0F);
  const bool shows_all = real(columns) * rows_in_sight >= real(charts().size());
  const float height = std::floor((area.height + kGap - (shows_all ? 0.0F : 30.0F)) / rows_in_sight) - kGap;
  const Rect content = ui.begin_scrolling("charts", {area.x, area.y, area.width + kScrollBar, area.height});
  pointed_ = std::exchange(next_pointed_, {});
  Rect row{content.x, content.y, area.width, height};
  for (std::size_t index = 0; index < charts().size(); ++index) {
    if (index > 0 && index % columns == 0) row.y += height + kGap;
    draw_chart(ui, workspace, charts()[index], row.column(index % columns, columns, kGap));
  }
  ui.end_scrolling(row.bottom());
}

NodeId ChartGrid::draw_scope(Ui& ui, Workspace& workspace, Rect& header) {
  const auto* node = std::get_if<NodeId>(&workspace.selection);
  const NodeId server = node != nullptr && role_of(*node) == Role::server ? *node : NodeId{};
  const Text all{"All servers", "全部服务器"};
  const auto items = [&] {
    std::vector<MenuItem> list{{.label = all, .selected = !server}};
    for (const NodeId one : workspace.run().world().nodes(Role::server))
      list.push_back({.label = Text::verbatim(name_of(one)), .selected = one == server});
    return list;
  };
  if (const auto index = picker(ui, "charts-of", header, {server ? Text::verbatim(name_of(server)) : all}, 140, items))
    workspace.selection = *index == 0 ? Selection() : node_of(Role::server, *index);
  if (zoom_.is_zoomed() && whole_run_button(ui, "charts-show-all", header)) zoom_.reset();
  const Text at = text("Values at {} s", "{} 秒时的数值", format_clock(pointed_.value_or(workspace.run().now()), 1));
  if (ui.width_of(at, kSmall) <= header.width) ui.write(header, at, kSmall, ui.colors().muted, Align::right);
  return server;
}

void ChartGrid::draw_chart(Ui& ui, Workspace& workspace, const Chart& chart, Rect area) {
  ui.name(fmt::format("chart/{}", chart.name), area);
  ui.fill(area, ui.colors().card.faded(0.6F), 8);
  area = area.inset(10, 5);
  const Rect title = area.cut_top(20);
  const Rect legend = area.cut_top(17, 9);
  const Rect axis = area.cut_bottom(17);
  area.cut_left(44);
  const Gesture gesture = touch_plot(ui, fmt::format("plot/{}", chart.name), area);
  if (!ui.is_in_sight(title) && !ui.is_in_sight(axis)) return;
  ui.write(title, chart.title, {Face::bold, 13}, ui.colors().text);
  ui.explain(title, chart.title, chart.meaning);

  const Trends* runs[] = {own_.trends.shown(), beside_.trends.shown()};
  const Window window = zoom_.window();
  const Duration played = workspace.furthest().journal().metrics().frames().back().end;
  const Plot plot{chart, *runs[0], area, {window, area.x, area.width}, scale_for(chart, runs, window), played};
  std::vector<const Chart::Line*> lines;
  for (const Chart::Line& line : chart.lines) {
    if (plot.is_worth_drawing(line)) lines.push_back(&line);
  }
  if (lines.empty()) {
    ui.write({title.x, area.y - 8, title.width, area.height}, chart.when_empty, kSmall, ui.colors().muted,
             Align::center);
    return;
  }

  const Duration playhead = workspace.player().playhead();
  plot.draw_levels(ui);
  plot.draw_peak(ui, title);
  draw_time_axis(ui, plot.time, axis);
  draw_faults(ui, workspace, plot);
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) plot.draw_line(ui, **line, *line == lines.front());
  draw_playhead(ui, plot.time, area.inset(0, -1), playhead,
                ui.colors().panel.mixed(ui.colors().card, 0.6F).faded(0.55F));
  if (pointed_) ui.fill({plot.time.x_of(*pointed_), area.y, 1, area.height}, ui.colors().muted);
  plot.read_out(ui, legend, lines, pointed_.value_or(playhead));

  if (gesture.touch.hovered) next_pointed_ = plot.time.time_at(ui.mouse().x);
  if (gesture.click) workspace.player().seek(plot.time.time_at(gesture.click->x));
  if (gesture.drag) draw_drag(ui, {gesture.drag->x, area.y, gesture.drag->width, area.height});
  if (gesture.is_dropped) zoom_.show({plot.time.time_at(gesture.drag->x), plot.time.time_at(gesture.drag->right())});
  if (steer_zoom(ui, gesture.touch, zoom_, playhead)) zoom_.reset();
}

}  // namespace regionlab::gui
