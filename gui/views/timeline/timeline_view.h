// A swimlane for each node, with what it was busy with.
#pragma once

#include "gui/views/charts/chart_parts.h"
#include "gui/views/timeline/lane_painter.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class TimelineView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  void draw_header(Ui& ui, Rect row, std::span<const LaneLayout> lanes);
  void handle_mouse(Ui& ui, Workspace& workspace, const Gesture& gesture, const TimeScale& scale,
                    const SpanMark* pointed);
  static void step_through_spans(Ui& ui, Workspace& workspace, std::span<const LaneLayout> lanes);
  void draw_measure(const Ui& ui, const TimeScale& scale, const Rect& plot) const;
  void zoom_around(Window time);
  void zoom_by_itself(const Workspace& workspace);

  std::uint64_t history_ = 0;
  Swimlanes swimlanes_;
  Zoom zoom_{200_us};
  bool is_steered_ = false;  // the user has taken over the zoom
  std::optional<Window> measured_;
};

}  // namespace regionlab::gui
