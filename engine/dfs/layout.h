// Where HBase keeps things under its root directory.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/region_info.h"
#include "engine/protocol/nodes.h"

namespace regionlab::dfs {

inline constexpr std::string_view kDataDirectory = "/hbase/data";
inline constexpr std::string_view kArchiveDirectory = "/hbase/archive";
inline constexpr std::string_view kWalsDirectory = "/hbase/WALs";
inline constexpr std::string_view kOldWalsDirectory = "/hbase/oldWALs";
inline constexpr std::string_view kSnapshotsDirectory = "/hbase/.hbase-snapshot";
inline constexpr std::string_view kRegionIndexDirectory = "/hbase/.regions";  // see region_index_path()
inline constexpr std::string_view kMasterDataDirectory = "/hbase/MasterData";

inline constexpr std::string_view kSplittingSuffix = "-splitting";  // of a dead server's WAL directory
inline constexpr std::string_view kMetaWalSuffix = ".meta";

std::string join(std::string_view directory, std::string_view name);
std::string_view name_in_directory(std::string_view path);

std::string table_directory(std::string_view table);
std::string region_directory(const RegionInfo& region);
std::string family_directory(const RegionInfo& region, BytesView family);
// Where a path below the data directory goes when it is archived.
std::string archived_path(std::string_view path);
std::string temporary_directory(const RegionInfo& region);
std::string recovered_edits_directory(const RegionInfo& region);
// A WAL entry names its region only by id, so the directory of each region is also listed here under that.
std::string region_index_path(RegionId region);

std::string wal_directory(const ServerName& server);
std::string snapshot_directory(std::string_view snapshot);
// Where a snapshot is put together, before it is renamed into place.
std::string snapshot_working_directory(std::string_view snapshot);

}  // namespace regionlab::dfs
