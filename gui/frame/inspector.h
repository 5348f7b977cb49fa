// The selection, why it is as it is, what can be done to it, and the live checks.
#pragma once

#include <optional>

#include "gui/model/inspection.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class Inspector {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area);

 private:
  void draw_checks(Ui& ui, Workspace& workspace, Rect& area);

  std::optional<bool> lists_checks_;  // nothing: if there is room
};

}  // namespace regionlab::gui
