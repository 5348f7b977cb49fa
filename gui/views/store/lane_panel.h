// One family of a region: its memstore as a tank, its files by age, and the compaction that is merging some of them.
#pragma once

#include "gui/model/store/file_row.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

class LanePanel {
 public:
  // With `tells_choice`, the compaction is the news of the moment.
  void draw(Ui& ui, Workspace& workspace, const RegionSight& sight, const Lane& lane, bool tells_choice, Rect area);

 private:
  struct Scene;

  void draw_files(const Scene& scene);
  void draw_running(const Scene& scene, const Rect& inputs);
  void draw_finished(const Scene& scene, const Rect& outputs);
  float eased(Ui& ui, float share);

  FileMotion motion_;
  Rect last_output_;
  float written_ = 0;  // the share that is drawn, which glides after the real one
};

// In tank.cpp
void draw_tank(Ui& ui, Workspace& workspace, const RegionSight& sight, const Lane& lane, Rect area);

}  // namespace regionlab::gui
