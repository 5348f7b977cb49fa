// The records of a write-ahead log, and of the recovered.edits files that splitting one makes. The layout is in
// docs/internals/formats.md. A log is nothing but its records, so one can be copied from file to file as it is.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/shared_bytes.h"
#include "engine/model/region_info.h"
#include "engine/store/row_edit.h"

namespace regionlab::store {

// All but the first are markers, which have no rows.
enum class WalEntryKind : std::uint8_t {
  edit,
  start_flush,
  commit_flush,
  compaction,
  region_open,
  region_close,
  bulk_load,
};

struct WalKey {
  RegionId region;
  SequenceId sequence_id = 0;
  Timestamp write_time = 0;
  WalEntryKind kind = WalEntryKind::edit;

  bool operator==(const WalKey&) const = default;
  void serialize(auto& archive) { archive(region, sequence_id, write_time, kind); }
};

// Adds one record to `log`. It allocates nothing if `log` has room.
void append_wal_record(Bytes& log, const WalKey& key, std::span<const RowEdit> rows = {});

enum class WalStatus : std::uint8_t {
  record,
  end,      // the log ends exactly here
  torn,     // the log ends inside a record, as when its writer died
  corrupt,  // a check failed
};

struct WalRecord {
  WalStatus status = WalStatus::end;
  // The rest is set only for WalStatus::record.
  WalKey key;
  BytesView bytes;  // the whole record; the next one starts `bytes.size()` further on

  // Decodes the cells. Nothing, if the body is not what a writer would have made.
  std::optional<std::vector<RowEdit>> rows() const;
};

// Checks the record at `offset` and decodes only its key. Its bytes point into `log`, or into `scratch`.
WalRecord read_wal_record(const SharedBytes& log, std::int64_t offset, Bytes& scratch);

}  // namespace regionlab::store
