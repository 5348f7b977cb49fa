#include "lab/scenario/offline_regions.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"

namespace regionlab {
namespace {

// Takes the region's keys out of a gap, if they all lie in one.
bool fit_into(std::map<Bytes, Bytes>& gaps, const RegionInfo& region) {
  auto gap = gaps.upper_bound(region.start_key);
  if (gap == gaps.begin()) return false;
  --gap;
  if (!gap->second.empty() && (region.end_key.empty() || region.end_key > gap->second)) return false;
  if (region.end_key != gap->second) gaps.emplace(region.end_key, gap->second);
  if (region.start_key == gap->first) {
    gaps.erase(gap);
  } else {
    gap->second = region.start_key;
  }
  return true;
}

// None counts as empty, since it may have edits in a dead server's WAL.
void weigh_regions(const dfs::FileSystem& files, const Metrics& metrics, OfflineRegions::Table& table) {
  table.storage = {.table = table.storage.table, .regions = std::ssize(table.regions)};
  for (const RegionId id : table.regions) {
    std::int64_t bytes = 0;
    for (const dfs::StoreFileEntry& entry : dfs::list_store_files(files, metrics.region(id))) {
      ++table.storage.store_files;
      if (const dfs::File* data = files.find(entry.data)) bytes += own_bytes(data->size, entry.is_reference());
    }
    table.storage.file_bytes += bytes;
    table.storage.largest_region = std::max(table.storage.largest_region, bytes);
  }
}

}  // namespace

bool OfflineRegions::update(const dfs::FileSystem& files, const Census& census, Metrics& metrics) {
  const std::uint64_t index_revision = files.revision(dfs::kRegionIndexDirectory);
  const bool are_others_on_disk = std::exchange(index_revision_, index_revision) != index_revision;
  const bool have_moved = std::exchange(moves_, census.moves()) != census.moves();
  if (are_others_on_disk) read_directories(files);
  if (are_others_on_disk || have_moved) fill_gaps(files, census, metrics);

  for (std::size_t index = 0; index < tables_->size(); ++index) {
    const Table& table = (*tables_)[index];
    const std::uint64_t revision = files.revision(dfs::table_directory(metrics.tables()[table.storage.table]));
    if (revision == table.revision) continue;
    Table& changed = tables_.edit()[index];
    changed.revision = revision;
    weigh_regions(files, metrics, changed);
  }
  return are_others_on_disk || have_moved;
}

void OfflineRegions::read_directories(const dfs::FileSystem& files) {
  absl::flat_hash_map<dfs::FileId, std::shared_ptr<const Directory>> known;
  for (const auto& [table, directories] : *directories_) {
    for (const auto& directory : directories) known.emplace(directory->listing, directory);
  }
  std::map<TableName, Directories> by_table;
  for (const dfs::FileId listing : files.files_under(dfs::kRegionIndexDirectory)) {
    std::shared_ptr<const Directory>& directory = known[listing];
    if (directory == nullptr) {
      auto region = dfs::listed_region(files, *files.find(listing));
      if (!region || is_system_table(region->table)) continue;
      directory = std::make_shared<const Directory>(Directory{listing, *std::move(region)});
    }
    by_table[directory->region.table].push_back(directory);
  }
  for (auto& [table, directories] : by_table) {
    std::ranges::stable_sort(directories, std::ranges::greater{}, [](const auto& one) { return one->region.created; });
  }
  directories_ = Cow(std::move(by_table));
}

// The parents of a split or merge keep their directories for a while. Their heirs are newer, and take their keys.
void OfflineRegions::fill_gaps(const dfs::FileSystem& files, const Census& census, Metrics& metrics) {
  const Tiling nothing;
  std::vector<Table> tables;
  for (const auto& [name, directories] : *directories_) {
    const TableIndex index = metrics.table_index(name);
    const Tiling& online = index < census.tables().size() ? census.tables()[index].online : nothing;
    if (!online.has_gap() || !files.exists(dfs::table_directory(name))) continue;
    std::map<Bytes, Bytes> gaps = online.gaps();
    Table table{.storage = {.table = index}};
    for (const auto& directory : directories) {
      if (gaps.empty()) break;
      if (!fit_into(gaps, directory->region)) continue;
      metrics.learn_region(directory->region);
      table.regions.push_back(directory->region.id);
    }
    const auto before = std::ranges::find(*tables_, table.regions, &Table::regions);
    if (!table.regions.empty()) tables.push_back(before != tables_->end() ? *before : table);
  }
  tables_ = Cow(std::move(tables));
}

}  // namespace regionlab
