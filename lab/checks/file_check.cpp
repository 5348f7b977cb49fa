#include "lab/checks/file_check.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "engine/server/region_server.h"
#include "lab/world/regions_by_server.h"

namespace regionlab {
namespace {

// When the oldest of a server's WAL files was begun, which its name tells.
std::optional<Timestamp> oldest_log(const dfs::FileSystem& files, const ServerName& server) {
  std::optional<Timestamp> oldest;
  for (const std::string& name : files.list(dfs::wal_directory(server))) {
    const auto begun = parse_integer(split(name, '.').back());  // not a number for meta's
    if (begun && (!oldest || *begun < *oldest)) oldest = begun;
  }
  return oldest;
}

}  // namespace

std::optional<Finding> find_missing_store_file(const World& world) {
  const dfs::FileSystem& files = world.files();
  for (const HostedRegion& hosted : regions_by_server(world)) {
    const RegionInfo& region = hosted.region->info();
    for (const store::Store& store : hosted.region->stores.stores()) {
      for (const store::StoreFile& file : store.files()) {
        if (files.find(file.origin()) != nullptr) continue;
        return Finding{Check::files,
                       {},
                       {.table = region.table},
                       text("{} reads {}, whose data has been deleted", "{} 正在读取 {}，但其数据已被删除",
                            region.label(), file.name())};
      }
    }
  }
  for (const dfs::RegionManifest& manifest : dfs::read_manifests(files, dfs::kSnapshotsDirectory)) {
    for (const dfs::StoreFileEntry& entry : manifest.files) {
      if (files.find(entry.data) != nullptr) continue;
      return Finding{Check::files,
                     {},
                     {.table = manifest.region.table},
                     text("a snapshot of {} lists {}, which has been deleted", "{} 的快照引用了 {}，但该文件已被删除",
                          manifest.region.label(), entry.name)};
    }
  }
  return std::nullopt;
}

std::optional<Finding> find_missing_log(const World& world, NodeId server, const Wiretap& wiretap) {
  if (is_deposed(world, server)) return std::nullopt;
  const server::ServerState& state = world.process<server::RegionServer>(server).state();
  const std::optional<Timestamp> oldest = oldest_log(world.files(), state.name);
  if (!oldest) return std::nullopt;
  for (const Cow<server::Region>& region : state.regions.all()) {
    if (!region->is_serving() || !wiretap.has_only_synced_writes(region->id())) continue;
    for (const store::Store& store : region->stores.stores()) {
      const store::MemStore& memstore = store.frozen().empty() ? store.active() : store.frozen();
      if (memstore.empty() || memstore.first_edit_time() >= *oldest) continue;
      const Duration age = Duration::from_millis(world.clock() - memstore.first_edit_time());
      return Finding{Check::files,
                     {},
                     {.table = region->info().table, .since = world.now() - age},
                     text("{} has an unflushed edit from {} ago, but {} has archived the WAL file that held it",
                          "{} 有一条 {} 之前写入且尚未刷写的修改，但 {} 已归档了记录它的 WAL 文件",
                          region->info().label(), format_duration(age), name_of(server))};
    }
  }
  return std::nullopt;
}

}  // namespace regionlab
