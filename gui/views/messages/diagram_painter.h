// Draws a sequence diagram, for one frame.
#pragma once

#include "gui/model/messages/diagram.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class DiagramPainter {
 public:
  // That of a request counts time from its first row, and where there is room, explains each row beside it.
  DiagramPainter(Ui& ui, const Workspace& workspace, const Diagram& diagram, bool is_of_request, Rect area);

  // With `reveal`, it scrolls to the playhead. Returns the row that was clicked, if any.
  const DiagramRow* draw(bool reveal);

 private:
  float x_of(const Lifeline& lifeline) const;
  Color color_of(const Lifeline& lifeline) const;
  Text name_of(const Lifeline& lifeline) const;
  Text label_of(const DiagramRow& row) const;
  void draw_lifelines();
  void draw_arrow(const DiagramRow& row, const Rect& area, float strength) const;
  void draw_note(const DiagramRow& row, const Rect& area, float strength) const;
  void draw_meaning(std::size_t index, const Rect& area, float strength) const;
  bool draw_row(std::size_t index, const Rect& area);

  Ui& ui_;
  const Workspace& workspace_;
  const Diagram& diagram_;
  bool is_of_request_;
  Rect heads_, rows_;              // the whole width of each
  Rect times_, lanes_, meanings_;  // the columns
};

}  // namespace regionlab::gui
