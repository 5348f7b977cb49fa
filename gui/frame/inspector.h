// The selection, why it is as it is, and what can be done to it.
#pragma once

#include "gui/model/inspection.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class Inspector {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area);
};

}  // namespace regionlab::gui
