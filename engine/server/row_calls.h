// Serves gets, mutations and batches of them. A write goes in the order of HRegion.doMiniBatchMutate:
//
//   admit -> lock -> prepare -> append to the WAL -> sync -> memstore -> become visible -> unlock
//
// Each arrow is a place where the call may have to wait, and so a message that resumes it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/protocol/data_calls.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class RowCalls {
 public:
  // Takes a MutateRequest, GetRequest or MultiRequest.
  void begin(Context& context, ServerState& server, const Handler& handler, const Message& request);
  bool receive(Context& context, ServerState& server, const Message& message);
  void expire_lock_waits(Context& context, ServerState& server);

 private:
  // A call works through its actions a batch at a time: a run of gets, a run of puts and deletes for one region, or one
  // mutation that reads before it writes.
  struct Call {
    Handler handler;
    Message request;
    std::vector<Result> results;  // one for each action, kept from first to last
    std::size_t done = 0;         // how many of them are final
    std::size_t part = 0;         // the region of a MultiRequest that is in hand
    std::size_t part_start = 0;   // its first action's place among the results

    RegionId region;
    std::span<const Action> batch;  // within `request`
    std::vector<store::RowEdit> edits;
    std::vector<store::RowEdit> torn_off;  // to be written after them; only without Safeguard::atomic_rows
    Durability durability = Durability::skip_wal;
    SequenceId sequence_id = 0;
    Time lock_asked;
    Duration unpaid_work;

    std::span<Result> batch_results() { return std::span(results).subspan(done, batch.size()); }
    void fail_batch(const Failure& failure);
  };

  struct NextBatch {
    SlotId call = 0;
  };
  struct RowsRead {
    SlotId call = 0;
  };
  struct Locked {
    SlotId call = 0;
  };
  struct Prepared {
    SlotId call = 0;
  };
  struct Synced {
    SlotId call = 0;
  };
  struct Visible {
    SlotId call = 0;
  };

  void on(Context& context, ServerState& server, const NextBatch& next);
  void on(Context& context, ServerState& server, const RowsRead& read);
  void on(Context& context, ServerState& server, const Locked& locked);
  void on(Context& context, ServerState& server, const Prepared& prepared);
  void on(Context& context, ServerState& server, const Synced& synced);
  void on(Context& context, ServerState& server, const Visible& visible);

  static bool select_batch(Call& call);
  void read_rows(Context& context, ServerState& server, SlotId id, Region& region);
  void admit_writes(Context& context, ServerState& server, SlotId id, Region& region);
  static void prepare(const Context& context, ServerState& server, Call& call, const Region& region,
                      store::ReadContext& reading);
  void log(Context& context, ServerState& server, SlotId id, Region& region);
  void apply(Context& context, ServerState& server, SlotId id, Region& region);
  void complete_edit(Context& context, ServerState& server, SlotId id, Region& region);
  void unlock(Context& context, ServerState& server, SlotId id, Region& region);
  void end_batch(Context& context, ServerState& server, SlotId id);
  void reply(Context& context, ServerState& server, SlotId id);

  Slots<Call> calls_;
};

}  // namespace regionlab::server
