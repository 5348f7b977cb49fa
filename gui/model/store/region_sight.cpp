#include "gui/model/store/region_sight.h"

#include "engine/dfs/layout.h"
#include "engine/master/table_files.h"
#include "engine/server/region_server.h"
#include "gui/model/cluster/region_chips.h"
#include "gui/model/key_words.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostKeptOpen = 64;

}  // namespace

Status RegionSight::status() const {
  if (region == nullptr)
    return stores ? Status{{"offline", "离线"}, Tone::danger} : Status{{"gone", "已不存在"}, Tone::muted};
  const std::string home = name_of(server);
  switch (region->phase) {
    case server::RegionPhase::loading: return {text("opening on {}", "正在 {} 上打开", home), Tone::busy};
    case server::RegionPhase::replaying: return {text("replaying on {}", "正在 {} 上回放", home), Tone::warning};
    case server::RegionPhase::closing: return {text("closing on {}", "正在 {} 上关闭", home), Tone::busy};
    default: break;
  }
  if (region->too_busy) return {text("refusing writes on {}", "在 {} 上，拒绝写入", home), Tone::danger};
  return {text("open on {}", "在 {} 上，在线", home), Tone::good};
}

RegionSight look_at_hosted(const World& world, const RegionInfo& region) {
  for (const NodeId node : world.nodes(Role::server)) {
    const auto& host = world.process<server::RegionServer>(node);
    const server::Region* held = host.state().regions.find(region.id);
    if (held == nullptr || is_deposed(world, node)) continue;
    return {region, node, &host, held, held->stores};
  }
  return {region};
}

RegionSight RegionReader::look_at(const World& world, const RegionInfo& region, std::uint64_t history) {
  if (std::exchange(history_, history) != history || opened_.size() > kMostKeptOpen) opened_.clear();
  RegionSight sight = look_at_hosted(world, region);
  if (sight.region == nullptr || sight.region->phase == server::RegionPhase::loading) {
    if (auto on_disk = read_from_disk(world, region)) sight.stores = std::move(on_disk);
  }
  return sight;
}

std::optional<store::RegionStores> RegionReader::read_from_disk(const World& world, const RegionInfo& region) {
  const dfs::FileSystem& files = world.files();
  if (!files.exists(dfs::region_directory(region))) return {};
  const std::vector<dfs::StoreFileEntry> entries = dfs::list_store_files(files, region);
  std::string names;
  for (const dfs::StoreFileEntry& entry : entries) names += entry.name;
  if (const auto known = opened_.find(region.id); known != opened_.end() && known->second.file_names == names)
    return known->second.stores;

  const auto table = region.is_meta() ? meta_descriptor() : master::read_descriptor(files, region.table);
  if (!table) return {};
  auto stores = store::RegionStores::make(region, *table, world.settings());
  if (!stores) return {};
  for (const dfs::StoreFileEntry& entry : entries) {
    const auto file = dfs::open_store_file(files, entry);
    if (store::Store* store = stores->find(entry.family); store != nullptr && file) store->add_file(*file);
  }
  opened_.insert_or_assign(region.id, Opened{std::move(names), *stores});
  return *stores;
}

const RegionInfo* region_of_row(const StoreHistory& history, const World& world, const Journal& journal,
                                const TableName& table, BytesView row) {
  const Event* newest = nullptr;
  for (const RegionId id : history.regions_with(table, row)) {
    const Event* opening = history.latest(id, {"region_opening"}, journal);
    if (opening != nullptr && (newest == nullptr || opening->id > newest->id)) newest = opening;
  }
  const RegionInfo* region = newest == nullptr ? nullptr : history.region(newest->find<RegionInfo>("region")->id);
  return region != nullptr && world.files().exists(dfs::region_directory(*region)) ? region : nullptr;
}

Text title_of(const RegionInfo& region) {
  const Text range = short_range(region);
  // The keys tell regions apart, so a long name keeps only its end.
  constexpr std::size_t kLongestName = 18;
  const BytesView name = region.table;
  const std::string table = range.empty() || name.size() <= kLongestName + 2
                                ? region.table
                                : "…" + part_of_key(name, name.size() - kLongestName, kLongestName);
  return Text::verbatim(table + (range.empty() ? "" : " ")) + range;
}

}  // namespace regionlab::gui
