// The banner for a mistake or a result. One in a file is shown with the lines around it.
#pragma once

#include "gui/model/file_watch.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class Notice {
 public:
  // Cuts what it needs off the top of the area.
  void draw(Ui& ui, Workspace& workspace, Rect& area);
  // The file may have changed under a message that has not.
  void forget_excerpt() { shown_ = {}; }

 private:
  void draw_excerpt(const Ui& ui, Rect area) const;

  Text shown_;
  Excerpt excerpt_;
};

}  // namespace regionlab::gui
