// Queues and runs compactions, after HBase's CompactSplit: a small and a large pool of threads, the most crowded store
// first. Which files go together is decided by store/policy/compaction_policy.h.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/protocol/server_calls.h"
#include "engine/server/requests.h"
#include "engine/server/server_state.h"
#include "engine/store/policy/compaction_policy.h"

namespace regionlab::server {

struct Compaction {
  enum class Thread : std::uint8_t { none, small, large };

  std::uint64_t number = 0;
  RegionId region;
  std::size_t store = 0;
  bool by_user = false;
  std::int64_t priority = 0;
  EventId cause = 0;

  // A user's request chooses its files at once; the server's own, when a thread takes it.
  store::Selection selection;
  std::vector<store::StoreFile> inputs;

  Thread thread = Thread::none;
  SlotId rewrite = 0;
  Time began;
};

class Compactor {
 public:
  bool receive(Context& context, ServerState& server, const Message& message);
  // Looks at every store for a compaction that nothing has asked for, such as a periodic major.
  void check_all_stores(Context& context, ServerState& server);
  void tune_throughput(Context& context, ServerState& server);

  // Waiting or running, in the order in which they were requested.
  const std::vector<Compaction>& compactions() const { return compactions_; }

 private:
  struct Compacted {
    std::uint64_t number = 0;
  };

  void on(Context& context, ServerState& server, const CompactionWanted& wanted);
  void on(Context& context, ServerState& server, const CompactRegion& request);
  void on(Context& context, ServerState& server, const CompactionsCancelled& cancelled);
  void on(Context& context, ServerState& server, const SwitchCompactions& request);
  void on(Context& context, ServerState& server, const Compacted& compacted);

  bool is_enabled(Context& context, const Region& region) const;
  store::StoreFacts facts_of(Context& context, const Region& region, std::size_t store) const;
  Compaction& enqueue(Context& context, const Region& region, std::size_t store, Reason why);
  bool select(Context& context, ServerState& server, Compaction& compaction);
  void remove_expired_files(Context& context, Region& region, std::size_t store) const;
  void commit(Context& context, ServerState& server, const Compaction& compaction, const Rewritten& written);
  void start_what_can(Context& context, ServerState& server);
  bool start_one(Context& context, ServerState& server, Compaction::Thread thread);
  void cancel_if(Context& context, ServerState& server, auto&& predicate);

  std::vector<Compaction> compactions_;
  std::set<std::pair<RegionId, std::size_t>> major_wanted_;
  std::optional<bool> switched_on_;  // by compaction_switch, over the setting
  std::uint64_t requests_ = 0;
  Time next_tuning_;
};

}  // namespace regionlab::server
