// A split: the parent above, cut at the split row, and a daughter under each half. Keys run from left to right.
#pragma once

#include <array>
#include <map>
#include <string>

#include "gui/model/store/file_row.h"
#include "gui/model/store/split_sight.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

class SplitScene {
 public:
  void draw(Ui& ui, Workspace& workspace, const SplitSight& split, Rect area, float note_height);

 private:
  void draw_parent(Ui& ui, Workspace& workspace, const SplitSight& split, Rect area);
  void draw_daughter(Ui& ui, Workspace& workspace, const SplitSight& split, std::size_t side, Rect area);

  void draw_borrowed(Ui& ui, Workspace& workspace, const Daughter& daughter, std::size_t side, Rect row);
  void draw_own(Ui& ui, Workspace& workspace, const Daughter& daughter, std::size_t side, Rect row);

  FileMotion motion_;
  std::array<Rect, 2> outputs_;                        // where each daughter's compaction was last drawn
  std::array<std::map<std::string, Rect>, 2> halves_;  // of the parent's files, by side and short name
};

}  // namespace regionlab::gui
