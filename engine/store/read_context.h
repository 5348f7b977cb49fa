// What a read needs from the region server, and the account of its work that it hands back.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/failure.h"
#include "engine/model/read_report.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

class BlockCache;

// A block that had to come from the file system.
struct DiskRead {
  std::uint64_t origin = 0;  // StoreFile::origin()
  std::int64_t offset = 0;
  std::int64_t bytes = 0;  // as stored, so after compression
};

// One context may serve several reads; they add to its account.
struct ReadContext {
  Timestamp now = 0;                          // decides what has expired
  SequenceId read_point = kLatestSequenceId;  // later edits are invisible
  BlockCache* cache = nullptr;                // none: every block comes from disk

  ReadReport report;
  std::vector<DiskRead> disk_reads;

  // Set by the first damaged block. Cursors end there, and the read returns this instead of what it has found.
  std::optional<Failure> damage;
};

}  // namespace regionlab::store
