#include "engine/server/compacted_files.h"

#include <algorithm>

#include "engine/dfs/region_files.h"

namespace regionlab::server {
namespace {

bool is_being_scanned(const ServerState& server, RegionId region, const store::StoreFile& file) {
  return std::ranges::any_of(server.scanners.ids(), [&](SlotId id) {
    const OpenScanner& open = *server.scanners.find(id);
    return open.region == region && open.scanner.pins(file.name());
  });
}

}  // namespace

void replace_files(Context& context, const Region& region, store::Store& store,
                   std::span<const store::StoreFile> inputs, std::span<const store::StoreFile> outputs) {
  for (const store::StoreFile& file : inputs) {
    dfs::mark_as_compacted(context.files(), region.info(), store.family().name, file.name(), context.clock());
  }
  store.commit_compaction(inputs, outputs);
}

void archive_compacted_files(Context& context, ServerState& server, RegionId id) {
  const auto has_none = [](const store::Store& store) { return store.compacted_files().empty(); };
  if (std::ranges::all_of(server.regions.find(id)->stores.stores(), has_none)) return;

  Region& region = *server.regions.edit(id);
  std::int64_t archived = 0;
  for (store::Store& store : region.stores.stores()) {
    for (const store::StoreFile& file : std::vector(store.compacted_files())) {
      if (is_being_scanned(server, id, file)) continue;
      dfs::archive_store_file(context.files(), region.info(), store.family().name, file.name(), context.clock());
      // Another region here may be reading the same bytes through its own reference.
      if (!file.is_reference() && !file.is_link()) server.block_cache.evict_file(file.cache_id());
      store.forget_compacted_file(file.name());
      ++archived;
    }
  }
  if (archived > 0) context.record("compacted_files_archived", {{"region", region.info()}, {"files", archived}});
}

}  // namespace regionlab::server
