#include "lab/scenario/offline_regions.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "lab/shell/completion.h"

namespace regionlab {
namespace {

// Key ranges of one table that do not overlap.
class Ranges {
 public:
  // False if the region overlaps one that was added before.
  bool add(const RegionInfo& region) {
    const auto after = region.end_key.empty() ? ends_.end() : ends_.lower_bound(region.end_key);
    if (after != ends_.begin()) {
      const Bytes& end = std::prev(after)->second;
      if (end.empty() || end > region.start_key) return false;
    }
    ends_[region.start_key] = region.end_key;
    return true;
  }

  bool cover_every_key() const {
    BytesView reached;
    for (const auto& [start, end] : ends_) {
      if (start != reached) return false;
      reached = end;
    }
    return !ends_.empty() && reached.empty();
  }

 private:
  std::map<Bytes, Bytes> ends_;  // by start key
};

std::vector<RegionInfo> regions_on_disk(const dfs::FileSystem& files) {
  const std::string any_entry = dfs::region_index_path({});
  std::vector<RegionInfo> regions;
  for (const std::string& name : files.list(any_entry.substr(0, any_entry.rfind('/')))) {
    RegionId id;
    std::from_chars(name.data(), name.data() + name.size(), id.value);
    if (auto region = dfs::find_region(files, id)) regions.push_back(*std::move(region));
  }
  return regions;
}

}  // namespace

std::vector<RegionInfo> offline_regions(const dfs::FileSystem& files, std::span<const RegionInfo* const> online) {
  std::map<TableName, Ranges> with_holes;
  for (const TableName& table : shell::table_names(files)) with_holes.try_emplace(table);
  for (const RegionInfo* region : online) with_holes[region->table].add(*region);
  std::erase_if(with_holes,
                [](const auto& table) { return is_system_table(table.first) || table.second.cover_every_key(); });
  if (with_holes.empty()) return {};

  // The parents of a split or merge keep their directories for a while. Their heirs are newer, and take their keys.
  std::vector<RegionInfo> candidates = regions_on_disk(files);
  std::ranges::stable_sort(candidates, std::ranges::greater{}, &RegionInfo::created);
  std::vector<RegionInfo> offline;
  for (RegionInfo& region : candidates) {
    const auto table = with_holes.find(region.table);
    if (table != with_holes.end() && table->second.add(region)) offline.push_back(std::move(region));
  }
  return offline;
}

}  // namespace regionlab
