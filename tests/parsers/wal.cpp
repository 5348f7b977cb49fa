// WAL records. After an odd first byte comes one record's body, which gets a sound header; after an even one, a log.
#include "engine/store/wal.h"

#include <crc32c/crc32c.h>

#include "base/errors.h"
#include "engine/store/big_endian.h"
#include "tests/parsers/target.h"

namespace regionlab::test {
namespace {

using namespace store;

constexpr std::size_t kHeaderSize = 12;

Bytes with_header(BytesView body) {
  Bytes header(kHeaderSize, '\0');
  const auto length = static_cast<std::uint32_t>(body.size());
  char* const checksum = store_big_endian(store_big_endian(header.data(), length), ~length);
  store_big_endian(checksum, crc32c::Crc32c(body.data(), body.size()));
  return header.append(body);
}

void check_round_trip(const WalKey& key, const std::vector<RowEdit>& rows) {
  Bytes written;
  append_wal_record(written, key, rows);
  const SharedBytes log(written);
  Bytes scratch;
  const WalRecord record = read_wal_record(log, 0, scratch);
  invariant(record.key == key && record.rows() == rows, "what was read can be written and read again");
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  const std::vector<RowEdit> rows = {
      {"a", {{"f", "q", 5, CellType::put, "value", 60'000}, {"g", "", 6, CellType::delete_family}}},
      {"b", {{"f", "n", 9, CellType::put, long_to_bytes(1)}}, 42},
  };
  Bytes edit;
  append_wal_record(edit, {RegionId{0xFEDCBA9876543210}, 7, 1'700'000'000'000}, rows);
  Bytes marker;
  append_wal_record(marker, {RegionId{3}, 8, 1, WalEntryKind::commit_flush});
  return {'\0' + edit + marker, '\1' + edit.substr(kHeaderSize), '\1' + marker.substr(kHeaderSize)};
}

void parse(BytesView input) {
  if (input.empty()) return;
  const SharedBytes log(input.front() % 2 == 0 ? Bytes(input.substr(1)) : with_header(input.substr(1)));
  Bytes scratch;
  for (std::int64_t offset = 0;;) {
    const WalRecord record = read_wal_record(log, offset, scratch);
    if (record.status != WalStatus::record) return;
    if (const auto rows = record.rows()) check_round_trip(record.key, *rows);
    offset += std::ssize(record.bytes);
  }
}

}  // namespace regionlab::test
