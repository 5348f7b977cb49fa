// The small files that the master keeps in the file system: a table's descriptor, and what a snapshot is of.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/dfs/region_files.h"
#include "engine/protocol/master_calls.h"

namespace regionlab::master {

void write_descriptor(dfs::FileSystem& files, const TableDescriptor& table, Timestamp clock);
std::optional<TableDescriptor> read_descriptor(const dfs::FileSystem& files, const TableName& table);

// Whether the region's directory still holds half of a parent's file.
bool has_references(const dfs::FileSystem& files, const RegionInfo& region);

// Into the snapshot's working directory.
void write_snapshot_info(dfs::FileSystem& files, const SnapshotSummary& snapshot);
// These see only finished snapshots.
std::optional<SnapshotSummary> read_snapshot_info(const dfs::FileSystem& files, std::string_view snapshot);
std::vector<SnapshotSummary> list_snapshots(const dfs::FileSystem& files);

}  // namespace regionlab::master
