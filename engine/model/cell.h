// HBase's data model: a table is sorted rows, and a row is sorted, versioned cells.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/bytes.h"

namespace regionlab {

// Milliseconds since 1970, or whatever number the writer chose.
using Timestamp = std::int64_t;

// In a mutation: "use the server's clock".
inline constexpr Timestamp kLatestTimestamp = std::numeric_limits<Timestamp>::max();

// A cell's key gives its row's length in a signed 16-bit number.
inline constexpr std::size_t kMaxRowLength = 32767;

// Numbers a region's edits. It is also the MVCC number, which decides whether a reader may see a cell.
using SequenceId = std::uint64_t;

// HBase's own codes. At one timestamp higher codes sort first, so a marker comes before what it hides.
enum class CellType : std::uint8_t {
  put = 4,
  delete_version = 8,          // one version of a column; HBase calls it Delete
  delete_family_version = 10,  // every column of a family at one timestamp
  delete_column = 12,          // every version of a column up to a timestamp
  delete_family = 14,          // every column of a family up to a timestamp
};

// A cell as clients send and receive it; its row key is in the enclosing Row or Mutation.
struct Cell {
  Bytes family;
  Bytes qualifier;
  Timestamp timestamp = kLatestTimestamp;
  CellType type = CellType::put;
  Bytes value;
  std::int64_t ttl_millis = 0;  // 0: only the family's TTL applies

  bool operator==(const Cell&) const = default;
};

struct Row {
  Bytes key;
  std::vector<Cell> cells;  // none: the row does not exist

  bool operator==(const Row&) const = default;
};

// HBase's accounting, which flush and result limits use. It does not depend on how this program lays out its memory.
constexpr std::int64_t cell_data_size(BytesView row, BytesView family, BytesView qualifier, BytesView value) {
  return static_cast<std::int64_t>(20 + row.size() + family.size() + qualifier.size() + value.size());
}
constexpr std::int64_t cell_heap_size(std::int64_t data_size) { return (data_size + 32 + 7) / 8 * 8 + 40; }

inline std::int64_t data_size(BytesView row, const std::vector<Cell>& cells) {
  std::int64_t size = 0;
  for (const Cell& cell : cells) size += cell_data_size(row, cell.family, cell.qualifier, cell.value);
  return size;
}

}  // namespace regionlab
