#include "engine/store/key_value.h"

#include <algorithm>

namespace regionlab::store {
namespace {

std::size_t key_size(const CellView& cell) {
  return kShortestKeySize + cell.row.size() + cell.family.size() + cell.qualifier.size();
}

char* write_bytes(char* at, BytesView bytes) { return std::ranges::copy(bytes, at).out; }

}  // namespace

std::size_t key_value_size(const CellView& cell) {
  const std::size_t ttl_size = cell.ttl_millis != 0 ? varint_size(static_cast<std::uint64_t>(cell.ttl_millis)) : 0;
  return kLengthsSize + key_size(cell) + cell.value.size() + ttl_size + varint_size(cell.sequence_id);
}

void write_key_value(char* at, const CellView& cell) {
  at = store_big_endian(at, static_cast<std::uint32_t>(key_size(cell)));
  at = store_big_endian(at, static_cast<std::uint32_t>(cell.value.size()) | (cell.ttl_millis != 0 ? kHasTtl : 0));
  at = store_big_endian(at, static_cast<std::uint16_t>(cell.row.size()));
  at = write_bytes(at, cell.row);
  *at++ = static_cast<char>(cell.family.size());
  at = write_bytes(at, cell.family);
  at = write_bytes(at, cell.qualifier);
  at = store_big_endian(at, cell.timestamp);
  *at++ = static_cast<char>(cell.type);
  at = write_bytes(at, cell.value);
  if (cell.ttl_millis != 0) at = write_varint(at, static_cast<std::uint64_t>(cell.ttl_millis));
  write_varint(at, cell.sequence_id);
}

void append_key_value(Bytes& bytes, const CellView& cell) {
  const std::size_t start = bytes.size();
  const std::size_t end = start + key_value_size(cell);
  bytes.resize_and_overwrite(end, [&](char* data, std::size_t) {
    write_key_value(data + start, cell);
    return end;
  });
}

std::optional<std::size_t> checked_key_value_size(BytesView bytes) {
  if (bytes.size() < kLengthsSize + kShortestKeySize) return std::nullopt;
  const std::uint64_t key_length = load_big_endian<std::uint32_t>(bytes);
  const auto value_field = load_big_endian<std::uint32_t>(bytes.substr(4));
  const std::uint64_t value_end = kLengthsSize + key_length + (value_field & ~kHasTtl);
  const std::size_t row_length = load_big_endian<std::uint16_t>(bytes.substr(kLengthsSize));
  if (value_end > bytes.size() || key_length < kShortestKeySize + row_length) return std::nullopt;
  const auto family_length = static_cast<unsigned char>(bytes[kLengthsSize + 2 + row_length]);
  if (key_length < kShortestKeySize + row_length + family_length) return std::nullopt;

  BytesView rest = bytes.substr(value_end);
  if ((value_field & kHasTtl) != 0 && !take_varint(rest)) return std::nullopt;
  if (!take_varint(rest)) return std::nullopt;
  return bytes.size() - rest.size();
}

std::size_t common_prefix_size(BytesView left, BytesView right) {
  return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

}  // namespace regionlab::store
