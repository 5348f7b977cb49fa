// One region cut open. It shows the region as a whole, or its split, or the inside of one of its files.
#pragma once

#include <optional>

#include "gui/model/store/amplification.h"
#include "gui/model/store/region_choice.h"
#include "gui/views/store/file_panel.h"
#include "gui/views/store/lane_panel.h"
#include "gui/views/store/split_scene.h"
#include "gui/views/store/wal_strip.h"

namespace regionlab::gui {

class StoreView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  void follow_selection(const Workspace& workspace, const RegionSight& sight);
  void draw_amplification(Ui& ui, const Workspace& workspace, const RegionSight& sight, Rect& header);
  bool choose_scene(Ui& ui, const Workspace& workspace, const RegionSight& sight, const Event& split, Rect& header);
  void draw_cutaway(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area, float note_height);
  std::size_t choose_lane(Ui& ui, const Workspace& workspace, const Cutaway& cutaway, Rect& area);

  RegionChoice choice_;
  RegionReader reader_;
  SpaceMeter space_;
  WalStripPanel wal_;
  LanePanel lane_;
  SplitScene split_;
  std::optional<FilePanel> file_;

  // For this history, selection and region.
  std::uint64_t history_ = 0;
  Selection selection_;
  RegionId region_;
  std::optional<Bytes> family_;  // the one that is drawn large
  bool has_picked_family_ = false;
  std::optional<bool> shows_split_;  // nothing: while it unfolds
};

}  // namespace regionlab::gui
