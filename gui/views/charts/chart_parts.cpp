#include "gui/views/charts/chart_parts.h"

#include <cmath>

namespace regionlab::gui {
namespace {

constexpr float kShortestDrag = 5;
constexpr float kTickRoom = 76;

}  // namespace

Rect begin_panel(const Ui& ui, const Rect& area) {
  ui.panel(area);
  return area.height > 400 ? area.inset(14, 12) : area.inset(12, 8);
}

void draw_time_axis(const Ui& ui, const TimeScale& scale, const Rect& axis, std::optional<Rect> grid) {
  for (const Tick& tick : ticks_of(scale.window, static_cast<std::size_t>(scale.width / kTickRoom) + 2)) {
    const float x = scale.x_of(tick.time);
    if (grid) ui.fill({x, grid->y, 1, grid->height}, ui.colors().line.faded(0.4F));
    ui.fill({x, axis.y, 1, 3}, ui.colors().faint);
    const float width = ui.width_of(tick.label, kTiny) + 2;
    const float left = std::max(std::min(x - width / 2, scale.left + scale.width - width + 4), scale.left - 4);
    ui.write({left, axis.y + 3, width, axis.height - 3}, tick.label, kTiny, ui.colors().muted, Align::center);
  }
}

void draw_playhead(const Ui& ui, const TimeScale& scale, const Rect& plot, Duration playhead, Color veil) {
  const float x = scale.x_of(playhead);
  ui.fill({x, plot.y, plot.right() - x, plot.height}, veil);
  if (!scale.shows(playhead)) return;
  ui.fill({x - 0.75F, plot.y, 1.5F, plot.height}, ui.colors().accent);
  ui.polygon({{x - 4, plot.y - 4}, {x + 4, plot.y - 4}, {x, plot.y + 2}}, ui.colors().accent);
}

Gesture touch_plot(Ui& ui, std::string_view name, const Rect& plot) {
  Gesture gesture{ui.touch(name, plot)};
  const Touch& touch = gesture.touch;
  if (!touch.held && !touch.released) return gesture;
  const Point from = touch.pressed_at;
  const Point to{std::clamp(ui.mouse().x, plot.x, plot.right()), std::clamp(ui.mouse().y, plot.y, plot.bottom())};
  if ((to - from).length() >= kShortestDrag) {
    gesture.drag = {std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x), std::abs(to.y - from.y)};
    gesture.is_dropped = touch.released;
  } else if (touch.released) {
    gesture.click = to;
  }
  return gesture;
}

void draw_drag(const Ui& ui, const Rect& drag) {
  ui.fill(drag, ui.colors().accent.faded(0.18F));
  ui.outline(drag, ui.colors().accent, 0);
}

bool steer_zoom(Ui& ui, const Touch& plot, Zoom& zoom, Duration playhead) {
  if (!plot.hovered && !plot.focused) return false;
  const Duration step = (zoom.window().to - zoom.window().from) / 4;
  if (ui.take(Key::plus)) zoom.magnify(2, playhead);
  if (ui.take(Key::minus)) zoom.magnify(0.5, playhead);
  if (ui.take(Key::open_bracket)) zoom.shift(Duration{} - step);
  if (ui.take(Key::close_bracket)) zoom.shift(step);
  return ui.take(Key{'0'});
}

void wheel_zoom(Ui& ui, const Rect& plot, const TimeScale& scale, Zoom& zoom) {
  if (const float turns = ui.wheel(plot); turns != 0) zoom.magnify(std::pow(1.35, turns), scale.time_at(ui.mouse().x));
}

bool whole_run_button(Ui& ui, std::string_view name, Rect& row) {
  const Button button{.label = Phrase{"Show all", "显示全部"}, .hint = Phrase{"Undo the zoom (0)", "取消缩放（0）"}};
  return last_button(ui, name, row, button);
}

}  // namespace regionlab::gui
