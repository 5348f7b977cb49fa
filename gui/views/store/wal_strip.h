// The WAL of a region's server, with the region's own edits picked out: as words while they are few, and else as ticks.
#pragma once

#include "gui/model/store/wal_index.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

class WalStripPanel {
 public:
  void draw(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area);

 private:
  WalIndex index_;
};

}  // namespace regionlab::gui
