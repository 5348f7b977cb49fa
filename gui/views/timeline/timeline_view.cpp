#include "gui/views/timeline/timeline_view.h"

#include "gui/model/charts/played.h"
#include "gui/model/panels/event_list.h"
#include "gui/toolkit/controls.h"
#include "gui/views/insides.h"

namespace regionlab::gui {
namespace {

constexpr std::pair<Work, Phrase> kLegend[] = {
    {Work::fault, {"fault", "故障"}},
    {Work::recovery, {"recovery", "恢复"}},
    {Work::stall, {"held up", "受阻"}},
    {Work::flush, {"flush", "刷写"}},
    {Work::compaction, {"compaction", "合并"}},
    {Work::split, {"split", "分裂"}},
    {Work::region, {"open, close", "打开、关闭"}},
    {Work::procedure, {"procedure", "Procedure"}},
};

bool has_work(std::span<const LaneLayout> lanes, Work work) {
  return std::ranges::any_of(lanes, [&](const LaneLayout& lane) {
    return std::ranges::any_of(lane.rows, [&](const LaneRow& row) {
      return std::ranges::contains(row.marks, work, [](const SpanMark& mark) { return mark.span->work; });
    });
  });
}

void explain_mark(Ui& ui, const Touch& touch, const SpanMark& mark, const Workspace& workspace) {
  const Journal& journal = workspace.furthest().journal();
  const Span& span = *mark.span;
  const std::string length = format_duration(mark.time.to - mark.time.from);
  if (mark.count > 1) {
    return ui.tooltip(touch, text("{} within {}", "{1} 内共 {0} 个", mark.count, length),
                      text("The first: {}\nClick to zoom in.", "第一个：{}\n单击放大。", title_of(span, journal)));
  }
  Text body = text("At {} s", "{} 秒时开始", format_clock(span.time.from));
  if (span.time.to == Duration::forever()) {
    body = body + text(", for {} so far", "，已持续 {}", length);
  } else if (span.time.to > span.time.from) {
    body = body + text(span.cut_short ? ", cut short after {}" : ", for {}",
                       span.cut_short ? "，{} 后中断" : "，持续 {}", length);
  }
  for (const EventId event : {span.began, span.ended}) {
    if (event != 0 && !span.name.en.empty() && !workspace.withholds(journal.event(event)))
      body = body + Text::verbatim("\n") + wording_of(journal.event(event));
  }
  ui.tooltip(touch, title_of(span, journal), body);
}

// The inspector can tell only of what has happened.
void select_span(const Span& span, Workspace& workspace) {
  if (span.began > latest_event(workspace.run())) workspace.show_event(span.began);
  workspace.selection = selection_of(span, workspace.furthest().journal());
}

}  // namespace

void TimelineView::draw(Ui& ui, Workspace& workspace, Rect area) {
  if (std::exchange(history_, workspace.history()) != workspace.history()) {
    swimlanes_ = {};
    measured_.reset();
    is_steered_ = false;
  }
  const Run& furthest = workspace.furthest();
  const Duration playhead = workspace.player().playhead();
  work_in_slices(ui, workspace, [&] { return swimlanes_.follow(furthest, workspace.chronicle()); });
  zoom_.follow(played_window(workspace), playhead);
  if (!is_steered_) zoom_by_itself(workspace);
  const Window shown = zoom_.window();

  area = begin_panel(ui, area);
  const Rect header = area.cut_top(kHeaderHeight, 8);
  const Rect axis = area.cut_bottom(kAxisHeight);
  const TimeScale scale{shown, area.x + LanePainter::kGutter, area.width - LanePainter::kGutter - 4};
  const std::vector<LaneLayout> lanes =
      lay_out_lanes(swimlanes_, furthest.world(), scale, furthest.now(), [&](const Span& span) {
        return workspace.operator_only && workspace.withholds(furthest.journal().event(span.began));
      });
  draw_header(ui, header, lanes);
  if (!zoom_.is_zoomed() && std::ranges::all_of(lanes, [](const LaneLayout& lane) { return lane.rows.empty(); })) {
    return draw_empty_state(
        ui, area, Icon::clock, Phrase{"Nothing has taken any time yet", "还没有任何耗时的工作"},
        Phrase{"Flushes, compactions, splits, faults and recoveries will show here, on a lane for "
               "each node. Press Space, or flush a table in the console.",
               "刷写、合并、分裂、故障和恢复都会显示在这里，每个节点一条泳道。按空格键开始，或在控制台里"
               "刷写一张表。"});
  }

  LanePainter painter(ui, workspace, lanes, scale, area.height);
  const Rect plot{scale.left, area.y, scale.width, std::min(area.height, painter.height())};
  draw_time_axis(ui, scale, {axis.x, plot.bottom(), axis.width, axis.height}, plot);
  const Rect content = ui.begin_scrolling("timeline-lanes", {area.x, area.y, area.width + kScrollBar, area.height});
  const SpanMark* pointed = painter.draw({content.x, content.y, area.width, 0});
  const Gesture gesture = touch_plot(ui, "timeline", plot);
  draw_playhead(ui, scale, plot, playhead, ui.colors().panel.faded(0.5F));
  handle_mouse(ui, workspace, gesture, scale, gesture.touch.hovered ? pointed : nullptr);
  draw_measure(ui, scale, plot);
  wheel_zoom(ui, plot, scale, zoom_);
  if (steer_zoom(ui, gesture.touch, zoom_, playhead)) zoom_.reset();
  if (gesture.touch.hovered || gesture.touch.focused) step_through_spans(ui, workspace, lanes);
  ui.end_scrolling(content.y + painter.height());
  if (gesture.touch.held || zoom_.window().from != shown.from || zoom_.window().to != shown.to) is_steered_ = true;
}

void TimelineView::draw_header(Ui& ui, Rect row, std::span<const LaneLayout> lanes) {
  if (zoom_.is_zoomed() && whole_run_button(ui, "timeline-show-all", row)) zoom_.reset();
  const Button closer{.label = Phrase{"Zoom to it", "放大这一段"}};
  if (measured_ && last_button(ui, "timeline-zoom", row, closer)) zoom_around(*measured_);
  const Rect title = row.cut_left(LanePainter::kGutter);
  ui.write(title, Phrase{"Who did what, when", "各节点何时在做什么"}, kStrong, ui.colors().text);
  ui.name("timeline-legend", row);
  for (const auto& [work, name] : kLegend) {
    if (!has_work(lanes, work)) continue;
    if (ui.width_of(name, kSmall) + 16 > row.width) return;
    const Rect swatch = row.cut_left(11, 5).with_height(11);
    const bool is_hatched = work == Work::fault || work == Work::stall;
    ui.fill(swatch, color_of(work, ui.colors()).faded(is_hatched ? 0.35F : 1), 2);
    if (is_hatched) ui.hatch(swatch, color_of(work, ui.colors()), 4);
    ui.write_next(row, name, kSmall, ui.colors().muted, 12);
  }
  const Phrase hint{"Wheel zooms · drag measures", "滚轮缩放 · 拖动测量"};
  if (ui.width_of(hint, kSmall) <= row.width) ui.write(row, hint, kSmall, ui.colors().faint, Align::right);
}

void TimelineView::handle_mouse(Ui& ui, Workspace& workspace, const Gesture& gesture, const TimeScale& scale,
                                const SpanMark* pointed) {
  if (gesture.drag) measured_ = {scale.time_at(gesture.drag->x), scale.time_at(gesture.drag->right())};
  if (pointed != nullptr && gesture.touch.rested) explain_mark(ui, gesture.touch, *pointed, workspace);
  if (pointed != nullptr && gesture.touch.double_clicked && pointed->count == 1) zoom_around(pointed->time);
  if (!gesture.click) return;
  measured_.reset();
  if (pointed == nullptr) {
    workspace.player().seek(scale.time_at(gesture.click->x));
  } else if (pointed->count > 1) {
    zoom_around(pointed->time);
  } else {
    select_span(*pointed->span, workspace);
  }
}

// The comma and the full stop go to the span before and after the playhead.
void TimelineView::step_through_spans(Ui& ui, Workspace& workspace, std::span<const LaneLayout> lanes) {
  const bool goes_back = ui.take(Key::comma);
  if (!goes_back && !ui.take(Key::period)) return;
  const Duration now = workspace.player().playhead();
  const auto distance_to = [&](const Span& span) { return goes_back ? now - span.time.from : span.time.from - now; };
  const Span* nearest = nullptr;
  for (const LaneLayout& lane : lanes) {
    for (const LaneRow& row : lane.rows) {
      for (const SpanMark& mark : row.marks) {
        const Duration distance = distance_to(*mark.span);
        if (distance > 0_s && (nearest == nullptr || distance < distance_to(*nearest))) nearest = mark.span;
      }
    }
  }
  if (nearest == nullptr) return;
  workspace.show_event(nearest->began);
  workspace.selection = selection_of(*nearest, workspace.furthest().journal());
}

void TimelineView::draw_measure(const Ui& ui, const TimeScale& scale, const Rect& plot) const {
  if (!measured_) return;
  const float left = scale.x_of(measured_->from);
  const Rect area{left, plot.y, scale.x_of(measured_->to) - left, plot.height};
  draw_drag(ui, area);
  const std::string length = format_duration(measured_->to - measured_->from);
  const float width = ui.width_of(length, kCaption) + 16;
  const float x = std::clamp(area.center().x, plot.x + width / 2, plot.right() - width / 2);
  const Rect label = Rect::around({x, plot.y + 14}, width, 20);
  ui.fill({area.x, label.center().y, area.width, 1}, ui.colors().accent);
  ui.fill(label, ui.colors().accent, 10);
  ui.write(label, length, kCaption, ui.colors().on_accent, Align::center);
}

// At rest in or just after a recovery, that fills the view.
void TimelineView::zoom_by_itself(const Workspace& workspace) {
  constexpr Duration kJustAfter = 5_s;
  zoom_.reset();
  if (workspace.player().is_playing() || workspace.beside != nullptr || workspace.operator_only) return;
  const Run& run = workspace.furthest();
  const auto time_of = [&](EventId event) { return run.since_zero(run.journal().event(event).time); };
  const Duration now = workspace.player().playhead();
  for (const Recovery& recovery : workspace.chronicle().recoveries()) {
    const Window time{time_of(recovery.steps.front().event),
                      recovery.finished != 0 ? time_of(recovery.finished) : run.now()};
    if (now > time.from + 1_s && now <= time.to + kJustAfter) return zoom_around({time.from, std::max(time.to, now)});
  }
}

void TimelineView::zoom_around(Window time) {
  const Duration margin = (time.to - time.from) / 8;
  zoom_.show({time.from - margin, time.to + margin});
}

}  // namespace regionlab::gui
