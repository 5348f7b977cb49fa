// How regions are listed and labelled.
#pragma once

#include "gui/model/cluster/cluster_model.h"

namespace regionlab::gui {

// By table and start key, system tables last.
bool is_listed_before(const RegionChip& left, const RegionChip& right);

// "2aaa–5555": as much of a region's keys as tells them apart. Empty if it is its table's only region.
Text short_range(const RegionInfo& region);

}  // namespace regionlab::gui
