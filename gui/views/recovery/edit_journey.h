// The way that one edit takes through a recovery, with the edit itself at the station that it has reached.
#pragma once

#include "gui/model/store/file_row.h"
#include "gui/views/recovery/parts.h"

namespace regionlab::gui {

class EditJourney {
 public:
  static constexpr float kLeastHeight = 84, kMostHeight = 140;

  void draw(Ui& ui, const RecoveryStudy& study, const DeadEdit& edit, NodeId dead, Rect area);

 private:
  FileMotion motion_;
};

}  // namespace regionlab::gui
