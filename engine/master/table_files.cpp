#include "engine/master/table_files.h"

#include <algorithm>
#include <cereal/types/common.hpp>
#include <cereal/types/map.hpp>

#include "base/archive.h"
#include "engine/dfs/layout.h"

namespace regionlab::master {
namespace {

constexpr std::string_view kSnapshotInfo = ".snapshotinfo";

std::string descriptor_path(const TableName& table) {
  return dfs::join(dfs::table_directory(table), ".tabledesc/.tableinfo");
}

template <typename Value>
std::optional<Value> read(const dfs::FileSystem& files, std::string_view path) {
  const dfs::File* file = files.find(path);
  return file == nullptr ? std::nullopt : decode<Value>(file->bytes.to_bytes());
}

}  // namespace

void write_descriptor(dfs::FileSystem& files, const TableDescriptor& table, Timestamp clock) {
  files.put(descriptor_path(table.name), encode(table), clock);
}

std::optional<TableDescriptor> read_descriptor(const dfs::FileSystem& files, const TableName& table) {
  return read<TableDescriptor>(files, descriptor_path(table));
}

bool has_references(const dfs::FileSystem& files, const RegionInfo& region) {
  return std::ranges::any_of(dfs::list_store_files(files, region), &dfs::StoreFileEntry::is_reference);
}

void write_snapshot_info(dfs::FileSystem& files, const SnapshotSummary& snapshot) {
  files.put(dfs::join(dfs::snapshot_working_directory(snapshot.name), kSnapshotInfo), encode(snapshot),
            snapshot.created);
}

std::optional<SnapshotSummary> read_snapshot_info(const dfs::FileSystem& files, std::string_view snapshot) {
  return read<SnapshotSummary>(files, dfs::join(dfs::snapshot_directory(snapshot), kSnapshotInfo));
}

std::vector<SnapshotSummary> list_snapshots(const dfs::FileSystem& files) {
  std::vector<SnapshotSummary> snapshots;
  for (const std::string& name : files.list(dfs::kSnapshotsDirectory)) {
    if (auto info = read_snapshot_info(files, name)) snapshots.push_back(*std::move(info));
  }
  return snapshots;
}

}  // namespace regionlab::master
