// Which cells a flush or a compaction keeps: HBase's MinorCompactionScanQueryMatcher and its major twin.
// Markers go only if every file of the store takes part, as otherwise they may still hide something.
#pragma once

#include <cstdint>
#include <optional>

#include "base/units.h"
#include "engine/store/read/trackers.h"

namespace regionlab::store {

enum class DropReason : std::uint8_t { expired, surplus_version, deleted, marker };

struct RetentionRules {
  Timestamp now = 0;
  SequenceId smallest_read_point = 0;
  bool drops_markers = false;
  Duration time_to_purge_deletes;
  Timestamp earliest_put = 0;  // among the inputs
};

class Retention {
 public:
  Retention(const FamilyDescriptor& family, const RetentionRules& rules);

  // Why the cell is dropped; nothing if it is kept. Cells come in order, and their bytes last.
  std::optional<DropReason> judge(const CellView& cell);

 private:
  std::optional<DropReason> judge_marker(const CellView& marker);
  std::optional<DropReason> count_version(const CellView& cell);
  DropReason drop_rest_of_column(const CellView& cell, DropReason reason);

  RetentionRules rules_;
  KeepDeletedCells keep_deleted_cells_;
  Expiry expiry_;

  BytesView row_;
  DeleteTracker deletes_;
  VersionCounter versions_;
  BytesView dropped_qualifier_;
  std::optional<DropReason> dropped_column_;
};

}  // namespace regionlab::store
