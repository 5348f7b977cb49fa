// A region as its server holds it: the stores, and the bookkeeping that keeps concurrent work on them in order.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/server/mvcc.h"
#include "engine/server/row_locks.h"
#include "engine/store/policy/split_policy.h"
#include "engine/store/region_stores.h"
#include "sim/message.h"
#include "sim/node_id.h"

namespace regionlab::dfs {
class FileSystem;
}

namespace regionlab::server {

enum class RegionPhase : std::uint8_t {
  loading,    // its store files
  replaying,  // recovered edits, and flushing them
  open,
  preclosing,  // flushing once while it still serves
  closing,
};

struct ReplayProgress {
  std::int64_t bytes = 0;
  std::int64_t total_bytes = 0;
  std::int64_t applied = 0;  // cells
  std::int64_t skipped = 0;  // cells that a store file already held
};

// Since the region opened.
struct RequestCounts {
  std::int64_t reads = 0;
  std::int64_t writes = 0;
  std::int64_t refused_writes = 0;
};

class Region {
 public:
  explicit Region(store::RegionStores data) : stores(std::move(data)), durability(stores.table().durability()) {}

  const RegionInfo& info() const { return stores.info(); }
  RegionId id() const { return info().id; }
  bool is_serving() const { return phase == RegionPhase::open || phase == RegionPhase::preclosing; }
  std::int64_t blocking_size() const { return stores.settings().flush_size * stores.settings().block_multiplier; }

  // No edit up to this one needs the WAL any more.
  SequenceId flushed_sequence_id() const;
  std::int64_t file_count() const;
  // The share of its files' bytes that are on this datanode.
  double locality(const dfs::FileSystem& files, NodeId datanode) const;

  store::RegionStores stores;
  Durability durability;
  RegionPhase phase = RegionPhase::loading;
  SequenceId open_sequence_id = 0;
  ReplayProgress replay;
  RequestCounts requests;

  Mvcc mvcc;
  RowLocks locks;

  // A flush holds off new writes until those under way have released their locks. Then `when_drained` is delivered.
  Message when_drained;
  bool writes_held = false;
  std::vector<Message> held_writes;

  bool flush_requested = false;    // by the server itself, and not yet finished
  EventId flush_requested_by = 0;  // the latest event about that flush
  bool periodic_flush_scheduled = false;
  bool flushing = false;
  bool too_busy = false;  // it has refused a write since its last flush

  store::SplitPolicy split_policy;
  bool split_requested = false;  // and the master has not yet answered
};

double locality_of(const store::StoreFile& file, const dfs::FileSystem& files, NodeId datanode);

}  // namespace regionlab::server
