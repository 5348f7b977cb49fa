#include "engine/store/wal.h"

#include <crc32c/crc32c.h>

#include "base/archive.h"
#include "engine/store/big_endian.h"

namespace regionlab {

template <typename Archive>
void serialize(Archive& archive, Cell& cell) {
  archive(cell.family, cell.qualifier, cell.timestamp, cell.type, cell.value, cell.ttl_millis);
}

}  // namespace regionlab

namespace regionlab::store {

template <typename Archive>
void serialize(Archive& archive, RowEdit& edit) {
  archive(edit.row, edit.cells, edit.nonce);
}

namespace {

// The body's length, that length inverted, and the body's CRC32C. Without the inverted copy a damaged length that
// pointed past the end of the log would pass for a torn record, and every later edit would be lost in silence.
constexpr std::int64_t kHeaderSize = 12;

struct WalBody {
  WalKey key;
  std::vector<RowEdit> rows;

  void serialize(auto& archive) { archive(key, rows); }
};

std::optional<WalKey> decode_key(BytesView body) {
  try {
    WalKey key;
    ByteReader{body}(key);
    return key;
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
}

}  // namespace

void append_wal_record(Bytes& log, const WalKey& key, std::span<const RowEdit> rows) {
  const std::size_t start = log.size();
  log.append(kHeaderSize, '\0');
  ByteWriter writer(log);
  writer(key, cereal::make_size_tag(rows.size()));
  for (const RowEdit& row : rows) writer(row);

  const BytesView body = BytesView(log).substr(start + kHeaderSize);
  const auto length = static_cast<std::uint32_t>(body.size());
  char* header = store_big_endian(log.data() + start, length);
  header = store_big_endian(header, ~length);
  store_big_endian(header, crc32c::Crc32c(body.data(), body.size()));
}

WalRecord read_wal_record(const SharedBytes& log, std::int64_t offset, Bytes& scratch) {
  const std::int64_t left = log.size() - offset;
  if (left == 0) return {WalStatus::end};
  if (left < kHeaderSize) return {WalStatus::torn};
  const char* header = log.read(offset, kHeaderSize, scratch).data();
  const auto length = load_big_endian<std::uint32_t>(header);
  const auto checksum = load_big_endian<std::uint32_t>(header + 8);
  if (load_big_endian<std::uint32_t>(header + 4) != ~length) return {WalStatus::corrupt};
  if (left - kHeaderSize < length) return {WalStatus::torn};

  const BytesView bytes = log.read(offset, kHeaderSize + length, scratch);
  const BytesView body = bytes.substr(kHeaderSize);
  const auto key = crc32c::Crc32c(body.data(), body.size()) == checksum ? decode_key(body) : std::nullopt;
  return key ? WalRecord{WalStatus::record, *key, bytes} : WalRecord{WalStatus::corrupt};
}

std::optional<std::vector<RowEdit>> WalRecord::rows() const {
  auto body = decode<WalBody>(bytes.substr(kHeaderSize));
  return body ? std::optional(std::move(body->rows)) : std::nullopt;
}

}  // namespace regionlab::store
