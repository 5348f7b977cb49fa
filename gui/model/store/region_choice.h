// Which region the store view cuts open: the selected one, or else the one in which most is going on.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

// The region that the selection is, or lies in, or tells of. Null if there is none.
const RegionInfo* selected_region(const Workspace& workspace);

// Those on the servers' cards, by table and start key, system tables last.
std::vector<const RegionChip*> regions_in_order(const ClusterModel& cluster);

class RegionChoice {
 public:
  // Once a frame. While the run plays it stays with a region, and leaves only for something more worth seeing.
  const std::optional<RegionInfo>& follow(const Workspace& workspace, float real_seconds);

 private:
  std::optional<RegionInfo> region_;
  float held_for_ = 0;
  std::uint64_t history_ = 0;
  Moment moment_;
  Selection selection_;
  bool was_playing_ = false;
};

}  // namespace regionlab::gui
