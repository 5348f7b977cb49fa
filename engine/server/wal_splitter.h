// Splits a dead server's WAL file for the master. One file holds the edits of all that server's regions, mixed; each
// region's go to a file in its own recovered.edits directory, for whichever server opens it next.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/protocol/server_calls.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

struct WalSplit {
  enum class Stage : std::uint8_t { recover_lease, read, write };

  struct Output {
    SharedBytes records;
    SequenceId last = 0;
  };

  SplitWal order;
  std::vector<Caller> callers;
  Stage stage = Stage::recover_lease;
  std::int64_t lease_attempts = 0;

  std::int64_t size = 0;
  std::int64_t offset = 0;
  std::int64_t edits = 0;
  std::int64_t skipped = 0;
  std::int64_t regions = 0;
  std::map<RegionId, Output> outputs;  // not yet written
  dfs::FileId writing = 0;             // the first of them
};

class WalSplitter {
 public:
  bool receive(Context& context, ServerState& server, const Message& message);

  const Slots<WalSplit>& splits() const { return splits_; }

 private:
  struct SplitNext {
    SlotId split = 0;
  };

  void on(Context& context, ServerState& server, const SplitWal& order);
  void on(Context& context, ServerState& server, const SplitNext& next);
  void recover_lease(Context& context, SlotId id, const dfs::File& file);
  void read(Context& context, ServerState& server, SlotId id, const dfs::File& file);
  void write(Context& context, ServerState& server, SlotId id);
  void finish(Context& context, SlotId id, const Message& answer);

  Slots<WalSplit> splits_;
};

}  // namespace regionlab::server
