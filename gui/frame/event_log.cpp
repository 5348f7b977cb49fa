#include "gui/frame/event_log.h"

#include <fmt/format.h>

#include "gui/frame/desk.h"
#include "gui/frame/parts.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kEventRowHeight = 19;

// True if it was clicked.
bool draw_row(Ui& ui, const Workspace& workspace, const Event& event, Rect row) {
  const Palette& colors = ui.colors();
  const Run& run = workspace.furthest();
  const Touch touch = ui.touch(fmt::format("event/{}", event.id), row);
  draw_line_background(ui, row, workspace.selection == Selection(event.id), touch.hovered);

  const float presence = event.id <= latest_event(workspace.run()) ? 1 : 0.45F;
  const Tone tone = tone_of(event);
  row = row.inset(6, 0);
  const float clock_width = std::max(ui.width_of(format_clock(workspace.player().horizon()), kSmallCode), 38.0F);
  ui.write(row.cut_left(clock_width, 8), format_clock(run.since_zero(event.time)), kSmallCode,
           colors.muted.faded(presence), Align::right);
  const Point badge = row.cut_left(11, 7).center();
  if (tone != Tone::muted) draw_icon(ui, icon_of(tone), badge, 11, colors.of(tone).faded(presence));
  const std::string wording = describe(event, ui.language());
  const bool headline = find_event_kind(event.kind)->importance == Importance::headline;
  const Color ink = tone == Tone::danger ? colors.danger : headline ? colors.text : colors.muted;
  ui.write(row, wording, kProse, ink.faded(presence));
  if (ui.width_of(wording, kProse) > row.width) ui.tooltip(touch, {}, wording);
  return touch.clicked;
}

}  // namespace

void EventLog::draw(Ui& ui, Workspace& workspace, Preferences& preferences, Rect area) {
  ui.panel(area);
  area = area.inset(6);
  draw_filter(ui, preferences, area.cut_bottom(28, 2));
  if (!list_.follow(workspace.furthest(), workspace.history(),
                    {preferences.least_importance, words_, ui.language(), workspace.operator_only})) {
    ui.keep_working();
  }
  const std::vector<EventId>& rows = list_.rows();
  if (rows.empty())
    ui.write(area, Phrase{"No event matches", "没有符合条件的事件"}, kSmall, ui.colors().faint, Align::center);

  // It follows the playhead, but not away from under the mouse.
  const std::size_t happened = list_.rows_until(workspace.run());
  const std::pair wanted{happened, area.height};
  const bool follows = !area.contains(ui.mouse()) && std::exchange(followed_, wanted) != wanted;
  const VisibleRows visible =
      ui.begin_list("events", area, rows.size(), kEventRowHeight, follows ? std::optional(happened) : std::nullopt);
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    if (!draw_row(ui, workspace, workspace.furthest().journal().event(rows[index]), visible.row(index))) continue;
    workspace.show_event(rows[index]);
  }
  ui.end_list();
}

void EventLog::draw_filter(Ui& ui, Preferences& preferences, Rect row) {
  // In the order of Importance.
  const Words levels[] = {Phrase{"All", "全部"}, Phrase{"Steps", "步骤"}, Phrase{"Headlines", "要点"}};
  const auto level = segments(ui, "level", row.cut_right(width_of_segments(ui, levels), 6), levels,
                              static_cast<std::size_t>(preferences.least_importance));
  if (level) preferences.least_importance = static_cast<Importance>(*level);
  search_field(ui, kFilterField, row, words_, {Phrase{"Filter events: rs2 flush", "筛选事件，如：rs2 刷写"}, kProse});
}

}  // namespace regionlab::gui
