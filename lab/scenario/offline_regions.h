// The regions of user tables that no server holds: those of a dead server or a disabled table, or on the move.
#pragma once

#include <span>
#include <vector>

#include "engine/dfs/file_system.h"
#include "engine/model/region_info.h"

namespace regionlab {

// They are found by their directories.
std::vector<RegionInfo> offline_regions(const dfs::FileSystem& files, std::span<const RegionInfo* const> online);

}  // namespace regionlab
