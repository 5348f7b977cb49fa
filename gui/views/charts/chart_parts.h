// What the views that plot against time have in common.
#pragma once

#include <optional>
#include <string_view>

#include "gui/model/charts/axes.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {

inline constexpr float kHeaderHeight = 28;
inline constexpr float kAxisHeight = 20;
inline constexpr float kScrollBar = 12;  // it lies in the margin of the panel
inline constexpr Font kKeyFont{Face::mono, 12};

// Draws the panel, and returns the room inside it.
Rect begin_panel(const Ui& ui, const Rect& area);

// Under a plot. With `grid`, faint lines go up through that.
void draw_time_axis(const Ui& ui, const TimeScale& scale, const Rect& axis, std::optional<Rect> grid = {});
// Also veils what lies after it.
void draw_playhead(const Ui& ui, const TimeScale& scale, const Rect& plot, Duration playhead, Color veil);

struct Gesture {
  Touch touch;
  std::optional<Point> click;
  std::optional<Rect> drag;  // within the plot
  bool is_dropped = false;   // the drag has just ended
};
Gesture touch_plot(Ui& ui, std::string_view name, const Rect& plot);
// Outlines what a drag has taken in.
void draw_drag(const Ui& ui, const Rect& drag);

// + and - zoom, and [ and ] move, while the plot has the mouse or the keys. True if 0 asks for the whole run.
bool steer_zoom(Ui& ui, const Touch& plot, Zoom& zoom, Duration playhead);
// By the wheel, around the mouse.
void wheel_zoom(Ui& ui, const Rect& plot, const TimeScale& scale, Zoom& zoom);
// Cuts itself off the right of `row`. True when it is clicked.
bool whole_run_button(Ui& ui, std::string_view name, Rect& row);

}  // namespace regionlab::gui
