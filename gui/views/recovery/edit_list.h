// One region's edits in a dead server's log: what became of each, beside what its client was told.
#pragma once

#include <optional>

#include "gui/views/recovery/edit_journey.h"

namespace regionlab::gui {

class EditList {
 public:
  void draw(Ui& ui, Workspace& workspace, RecoveryStudy& study, NodeId dead, Rect area);

 private:
  EditJourney journey_;
  // The list scrolls to the cursor when that moves.
  const DeadEdit* revealed_ = nullptr;
  std::optional<std::size_t> clicked_;
};

}  // namespace regionlab::gui
