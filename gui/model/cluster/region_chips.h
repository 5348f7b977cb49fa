// Which regions are on which server's card, and in what state.
#pragma once

#include "gui/model/cluster/cluster_model.h"

namespace regionlab::gui {

// The cluster's servers and recoveries must be there already.
void add_region_chips(ClusterModel& cluster, const Run& run, const Chronicle& chronicle);

// By table and start key, system tables last.
bool is_listed_before(const RegionChip& left, const RegionChip& right);

// "2aaa–5555": as much of a region's keys as tells them apart. Empty if it is its table's only region.
Text short_range(const RegionInfo& region);

}  // namespace regionlab::gui
