// Decides when each flush may run, after HBase's MemStoreFlusher, and takes it through its steps:
//
//   hold off writes -> freeze the memstores -> sync the WAL -> write a file for each store -> move them in
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/server/requests.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class Flusher {
 public:
  bool receive(Context& context, ServerState& server, const Message& message);
  static void schedule_periodic_flushes(Context& context, ServerState& server);

  std::size_t queued() const { return queue_.size(); }
  // How much of its file the flush of this store has written so far.
  std::int64_t bytes_written(const ServerState& server, RegionId region, std::size_t store) const;

 private:
  struct Flush {
    FlushWanted wanted;
    EventId cause = 0;
    Time requested;
    bool delayed = false;  // for too many store files

    Time began;
    SequenceId flush_id = 0;
    std::int64_t heap_size = 0;
    std::vector<std::size_t> stores;
    std::vector<Rewritten> files;  // so far, one for each of those
    SlotId rewrite = 0;            // of the next
    int failures = 0;
  };
  struct PeriodicFlushDue {
    RegionId region;
  };
  struct RetryDelayed {};
  struct WritesDrained {
    SlotId flush = 0;
  };
  struct WriteNextStore {
    SlotId flush = 0;
  };
  struct StoreWritten {
    SlotId flush = 0;
  };

  void on(Context& context, ServerState& server, const FlushWanted& wanted);
  void on(Context& context, ServerState& server, const MemoryPressure& pressure);
  void on(Context& context, ServerState& server, const PeriodicFlushDue& due);
  void on(Context& context, ServerState& server, const RetryDelayed& retry);
  void on(Context& context, ServerState& server, const WritesDrained& drained);
  void on(Context& context, ServerState& server, const WriteNextStore& next);
  void on(Context& context, ServerState& server, const StoreWritten& written);

  void start_what_can(Context& context, ServerState& server);
  bool is_delayed(Context& context, ServerState& server, Flush& flush, Region& region);
  void commit(Context& context, ServerState& server, SlotId id);
  void finish(Context& context, ServerState& server, SlotId id, Message answer);

  Slots<Flush> flushes_;
  std::vector<SlotId> queue_;
  std::int64_t busy_threads_ = 0;
  bool retry_armed_ = false;
};

}  // namespace regionlab::server
