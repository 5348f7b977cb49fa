// Draws swimlanes, for one frame.
#pragma once

#include <span>

#include "gui/model/timeline/lane_layout.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

Color color_of(Work work, const Palette& colors);
// What a click on the span selects.
Selection selection_of(const Span& span, const Journal& journal);

class LanePainter {
 public:
  static constexpr float kGutter = 168;  // for the names

  // Rows grow so that few lanes fill the height.
  LanePainter(Ui& ui, Workspace& workspace, std::span<const LaneLayout> lanes, const TimeScale& scale, float height);

  float height() const;
  // The area is the width of the lanes, and begins at their top. Returns the mark under the mouse, if any.
  const SpanMark* draw(Rect area);

 private:
  float height_of(const LaneLayout& lane) const;
  void draw_name(NodeId node, Rect lane, float track_width) const;
  void draw_row(const LaneRow& row, const Rect& area);
  void draw_mark(const SpanMark& mark, const Rect& area) const;
  // In the box, or beside it within `free`. Returns where the row is free again.
  float draw_title(const Span& span, const Rect& box, const Rect& free) const;

  Ui& ui_;
  Workspace& workspace_;
  std::span<const LaneLayout> lanes_;
  TimeScale scale_;
  float row_height_ = 0;
  const SpanMark* pointed_ = nullptr;
};

}  // namespace regionlab::gui
