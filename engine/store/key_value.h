// A cell as bytes, the same in a memstore chunk and in a block. It is HBase's KeyValue:
//
//   key length (4) | value length (4) | row length (2) | row | family length (1) | family | qualifier |
//   timestamp (8) | type (1) | value | [TTL (varint)] | sequence id (varint)
//
// HBase keeps a cell's TTL in a tag. Here the top bit of the value length says that there is one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/varint.h"
#include "engine/store/big_endian.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

inline constexpr std::size_t kLengthsSize = 8;       // before the key
inline constexpr std::size_t kKeySuffixSize = 9;     // timestamp and type
inline constexpr std::size_t kShortestKeySize = 12;  // with no row, family or qualifier
inline constexpr std::uint32_t kHasTtl = 0x80000000;

std::size_t key_value_size(const CellView& cell);
void write_key_value(char* at, const CellView& cell);
void append_key_value(Bytes& bytes, const CellView& cell);

// The size of the KeyValue that starts `bytes`, unless it is malformed or cut off. The functions below trust theirs.
std::optional<std::size_t> checked_key_value_size(BytesView bytes);

inline BytesView row_of(const char* key_value) {
  return {key_value + kLengthsSize + 2, load_big_endian<std::uint16_t>(key_value + kLengthsSize)};
}

inline void read_key_value(const char* key_value, CellView& cell) {
  const char* value = key_value + kLengthsSize + load_big_endian<std::uint32_t>(key_value);
  const auto value_field = load_big_endian<std::uint32_t>(key_value + 4);
  cell.row = row_of(key_value);
  const char* family_length = cell.row.data() + cell.row.size();
  cell.family = {family_length + 1, static_cast<unsigned char>(*family_length)};
  cell.qualifier = {cell.family.data() + cell.family.size(), value - kKeySuffixSize};
  cell.timestamp = load_big_endian<Timestamp>(value - kKeySuffixSize);
  cell.type = static_cast<CellType>(value[-1]);
  cell.value = {value, value_field & ~kHasTtl};

  const char* rest = value + cell.value.size();
  cell.ttl_millis = (value_field & kHasTtl) != 0 ? static_cast<std::int64_t>(read_varint(rest)) : 0;
  cell.sequence_id = read_varint(rest);
}

inline CellView read_key_value(const char* key_value) {
  CellView cell;
  read_key_value(key_value, cell);
  return cell;
}

// Whether it comes before `other` in the order of compare_cells. Most calls decode only the row.
inline bool comes_before(const char* key_value, const CellView& other) {
  const int order = row_of(key_value).compare(other.row);
  return order != 0 ? order < 0 : compare_cells(read_key_value(key_value), other) < 0;
}

// The first bytes as a number, padded with zeros. If two numbers differ, they order the strings that they came from.
template <std::unsigned_integral Prefix>
Prefix prefix_of(BytesView bytes) {
  if (bytes.size() >= sizeof(Prefix)) return load_big_endian<Prefix>(bytes);
  Prefix prefix = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    prefix |= Prefix{static_cast<unsigned char>(bytes[at])} << (8 * (sizeof(Prefix) - 1 - at));
  }
  return prefix;
}

std::size_t common_prefix_size(BytesView left, BytesView right);

}  // namespace regionlab::store
