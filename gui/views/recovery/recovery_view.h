// A server's death and recovery: the phases, its WAL edit by edit, and who each party takes for a region's owner.
#pragma once

#include "gui/views/recovery/edit_list.h"

namespace regionlab::gui {

class RecoveryView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  void draw_details(Ui& ui, Workspace& workspace, const Recovery& recovery, Rect area, bool is_wide);

  RecoveryStudy study_;
  EditList edits_;
  RegionId revealed_;
  bool shows_owners_ = false;  // where there is no room for both
};

}  // namespace regionlab::gui
