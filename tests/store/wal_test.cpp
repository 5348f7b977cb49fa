#include "engine/store/wal.h"

#include <doctest/doctest.h>

namespace regionlab::store {
namespace {

const WalKey kEdit{RegionId{0xFEDCBA9876543210}, 7, 1'700'000'000'000};
const WalKey kMarker{RegionId{3}, 8, 1'700'000'000'001, WalEntryKind::commit_flush};
const std::vector<RowEdit> kEdits = {
    {"a", {{"f", "q", 5, CellType::put, Bytes(200, 'v'), 60'000}, {"g", "", 6, CellType::delete_family}}},
    {Bytes("\0\xFF", 2), {{"f", "n", 9, CellType::put, long_to_bytes(1)}}, 42},
};

// The statuses met when reading from the start until something other than a record.
std::vector<WalStatus> read_through(BytesView bytes) {
  const SharedBytes log(bytes);
  std::vector<WalStatus> statuses;
  Bytes scratch;
  for (std::int64_t offset = 0; statuses.empty() || statuses.back() == WalStatus::record;) {
    const WalRecord record = read_wal_record(log, offset, scratch);
    statuses.push_back(record.status);
    offset += std::ssize(record.bytes);
  }
  return statuses;
}

struct TwoRecords {
  TwoRecords() {
    append_wal_record(bytes, kEdit, kEdits);
    first_size = bytes.size();
    append_wal_record(bytes, kMarker);
  }

  // What reading gives if the trouble lies at this offset.
  std::vector<WalStatus> ending_in(WalStatus status, std::size_t offset) const {
    return offset < first_size ? std::vector{status} : std::vector{WalStatus::record, status};
  }

  Bytes bytes;
  std::size_t first_size = 0;
};

}  // namespace

TEST_CASE_FIXTURE(TwoRecords, "records come back as they were written, even if they arrived in pieces") {
  SharedBytes log;
  for (std::size_t at = 0; at < bytes.size(); at += 7) log.append(BytesView(bytes).substr(at, 7));
  Bytes scratch;
  const WalRecord edit = read_wal_record(log, 0, scratch);
  CHECK(edit.key == kEdit);
  CHECK(edit.rows() == kEdits);
  CHECK(edit.bytes == bytes.substr(0, first_size));

  const WalRecord marker = read_wal_record(log, std::ssize(edit.bytes), scratch);
  CHECK(marker.key == kMarker);
  CHECK(marker.rows() == std::vector<RowEdit>{});
  CHECK(read_wal_record(log, log.size(), scratch).status == WalStatus::end);
}

TEST_CASE_FIXTURE(TwoRecords, "a log cut anywhere but between records is torn") {
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const WalStatus last = size == 0 || size == first_size ? WalStatus::end : WalStatus::torn;
    REQUIRE(read_through(BytesView(bytes).substr(0, size)) == ending_in(last, size));
  }
}

TEST_CASE_FIXTURE(TwoRecords, "any flipped bit makes a record corrupt, not torn, even in its length") {
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    Bytes damaged = bytes;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    REQUIRE(read_through(damaged) == ending_in(WalStatus::corrupt, bit / 8));
  }
}

}  // namespace regionlab::store
