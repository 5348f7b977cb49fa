// The whole cluster at the playhead: clients, masters and ZooKeeper above the servers, and shared storage below them.
#pragma once

#include <optional>
#include <vector>

#include "gui/model/cluster/chip_motion.h"
#include "gui/model/cluster/cluster_layout.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class ClusterView : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  void draw_chips(Ui& ui, Workspace& workspace, const ClusterLayout& layout);
  Touch touch_chip(Ui& ui, Workspace& workspace, const RegionChip& chip, const Rect& place);
  void drag_chip(Ui& ui, Workspace& workspace, const ClusterLayout& layout);

  ChipMotion motion_;
  Rect laid_out_in_;
  std::vector<Tile> tiles_;
  std::optional<RegionId> dragged_;
  bool still_held_ = false;
  float flow_ = 0;  // how far the dots on the links have come
};

}  // namespace regionlab::gui
