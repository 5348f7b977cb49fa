// What the parts of a region server share. A crash drops all of it.
#pragma once

#include <cstdint>
#include <expected>
#include <map>
#include <vector>

#include "base/slots.h"
#include "engine/dfs/client.h"
#include "engine/server/block_fetcher.h"
#include "engine/server/handler_pool.h"
#include "engine/server/nonces.h"
#include "engine/server/region_map.h"
#include "engine/server/rewriter.h"
#include "engine/server/wal.h"
#include "engine/store/block_cache.h"
#include "engine/store/read/region_scanner.h"

namespace regionlab::server {

struct OpenScanner {
  RegionId region;
  store::RegionScanner scanner;
  std::int64_t next_call = 0;
  Time lease_until;  // forever while a call is using it
};

struct MovedRegion {
  NodeId destination;
  Time until;
};

struct ServerState {
  ServerName name;
  NodeId master;  // the active one, as far as it knows
  bool aborting = false;

  RegionMap regions;
  std::map<RegionId, MovedRegion> moved_regions;
  Slots<OpenScanner> scanners;
  Nonces nonces;
  store::BlockCache block_cache;

  std::int64_t memstore_size = 0;  // heap size of all regions together
  bool relieving_memory = false;
  std::vector<Message> writes_awaiting_memory;

  HandlerPool handlers, meta_handlers;
  Wal wal, meta_wal;
  dfs::Client dfs;
  BlockFetcher fetcher;
  Rewriter rewriter;

  HandlerPool& pool(bool for_meta) { return for_meta ? meta_handlers : handlers; }
  Wal& wal_of(const Region& region) { return region.info().is_meta() ? meta_wal : wal; }
  Wal::Host wal_host(Context& context) { return {context, dfs, regions}; }

  // The region if it takes requests, or else what to tell the client.
  std::expected<Region*, Failure> serving(Context& context, RegionId id);
  // Appends a marker under the region's next sequence id, and syncs.
  void log_marker(Context& context, Region& region, store::WalEntryKind kind, Message then = {});
  SequenceId smallest_read_point(const Region& region) const;
  // Whether the master has given this server up for dead. Its regions may then be another's.
  bool is_fenced(Context& context) const;
};

}  // namespace regionlab::server
