#include "engine/dfs/layout.h"

namespace regionlab::dfs {

std::string join(std::string_view directory, std::string_view name) {
  return std::string(directory).append("/").append(name);
}

std::string_view name_in_directory(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string table_directory(std::string_view table) {
  return join(join(kDataDirectory, namespace_of(table)), qualifier_of(table));
}

std::string region_directory(const RegionInfo& region) {
  return join(table_directory(region.table), region.encoded_name());
}

std::string family_directory(const RegionInfo& region, BytesView family) {
  return join(region_directory(region), family);
}

std::string archived_path(std::string_view path) {
  return join(kArchiveDirectory, "data").append(path.substr(kDataDirectory.size()));
}

std::string temporary_directory(const RegionInfo& region) { return join(region_directory(region), ".tmp"); }

std::string recovered_edits_directory(const RegionInfo& region) {
  return join(region_directory(region), "recovered.edits");
}

std::string region_index_path(RegionId region) { return join(kRegionIndexDirectory, std::to_string(region.value)); }

std::string wal_directory(const ServerName& server) { return join(kWalsDirectory, name_of(server)); }

std::string snapshot_directory(std::string_view snapshot) { return join(kSnapshotsDirectory, snapshot); }

std::string snapshot_working_directory(std::string_view snapshot) {
  return join(join(kSnapshotsDirectory, ".tmp"), snapshot);
}

}  // namespace regionlab::dfs
