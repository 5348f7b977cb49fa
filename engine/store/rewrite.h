// The work of a flush or a compaction: merge sorted inputs, drop what no reader can need, and write new store files.
// It runs in steps, can be copied between them, and changes nothing: the caller commits its outputs to the Store.
#pragma once

#include <cstdint>
#include <expected>
#include <vector>

#include "base/cow.h"
#include "engine/store/read_context.h"
#include "engine/store/store.h"

namespace regionlab::store {

struct DroppedCells {
  std::int64_t expired = 0;           // by the family's TTL or their own
  std::int64_t surplus_versions = 0;  // beyond VERSIONS, or overwritten at the same timestamp
  std::int64_t deleted = 0;           // hidden by a marker
  std::int64_t markers = 0;

  std::int64_t total() const { return expired + surplus_versions + deleted + markers; }
  bool operator==(const DroppedCells&) const = default;
};

struct RewriteOptions {
  Timestamp now = 0;
  // The oldest read point of the region's open scanners, or else its present one. Later cells are spared.
  SequenceId smallest_read_point = kLatestSequenceId;
};

struct CompactionInputs {
  std::vector<StoreFile> files;  // oldest first
  bool all_files = false;        // they are all of the store's files, so markers may go
  // For date-tiered compaction, ascending: a timestamp at or above one of these goes to a later output than one below.
  std::vector<Timestamp> boundaries;
};

struct RewriteStep {
  std::int64_t cells_read = 0;
  std::int64_t cells_written = 0;
  std::int64_t bytes_written = 0;
  std::vector<DiskRead> disk_reads;  // consecutive blocks of a file count as one read
};

class Rewrite {
 public:
  // Of the store's frozen memstore. `flush_id` becomes the file's highest sequence id.
  static Rewrite flush(const Store& store, SequenceId flush_id, const RewriteOptions& options);
  static Rewrite compaction(const Store& store, CompactionInputs inputs, const RewriteOptions& options);

  // Goes through about 256 KB of cells. Fails on a damaged input, and is then of no more use.
  std::expected<RewriteStep, Failure> step();
  bool done() const;

  // Once done: at least one file, even if it is empty, oldest window first.
  const std::vector<SharedBytes>& outputs() const;
  const DroppedCells& dropped() const;
  std::int64_t cells_written() const;

 private:
  struct State;

  explicit Rewrite(Cow<State> state) : state_(std::move(state)) {}

  Cow<State> state_;
};

}  // namespace regionlab::store
