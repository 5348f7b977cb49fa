// A cell as the store handles it: views into a memstore chunk, a block or a request, which must outlive it.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

#include "engine/model/cell.h"

namespace regionlab::store {

// Types that no cell has, for keys that sort before and after all cells of one timestamp.
inline constexpr auto kFirstType = static_cast<CellType>(255);
inline constexpr auto kLastType = static_cast<CellType>(0);

inline constexpr Timestamp kOldestTimestamp = std::numeric_limits<Timestamp>::min();

// As a read point: every edit is visible.
inline constexpr SequenceId kLatestSequenceId = std::numeric_limits<SequenceId>::max();

struct CellView {
  BytesView row;
  BytesView family;
  BytesView qualifier;
  Timestamp timestamp = kLatestTimestamp;
  CellType type = CellType::put;
  BytesView value;
  std::int64_t ttl_millis = 0;
  SequenceId sequence_id = 0;

  static CellView of(BytesView row, const Cell& cell, SequenceId sequence_id = 0) {
    return {row, cell.family, cell.qualifier, cell.timestamp, cell.type, cell.value, cell.ttl_millis, sequence_id};
  }
  Cell to_cell() const { return {Bytes(family), Bytes(qualifier), timestamp, type, Bytes(value), ttl_millis}; }

  bool is_marker() const { return type != CellType::put; }
  bool is_family_marker() const { return type == CellType::delete_family || type == CellType::delete_family_version; }
  std::int64_t data_size() const { return cell_data_size(row, family, qualifier, value); }
};

// Keys to seek to, within one family.
inline CellView first_on_column(BytesView row, BytesView qualifier) {
  return {.row = row, .qualifier = qualifier, .type = kFirstType, .sequence_id = kLatestSequenceId};
}
inline CellView first_on_row(BytesView row) { return first_on_column(row, {}); }
inline CellView last_on_column(BytesView row, BytesView qualifier) {
  return {.row = row, .qualifier = qualifier, .timestamp = kOldestTimestamp, .type = kLastType};
}

// After every cell with this key. The codes of real types are even, so no cell has the one below.
inline CellView just_after(const CellView& cell) {
  const auto type = static_cast<CellType>(static_cast<int>(cell.type) - 1);
  return {.row = cell.row, .qualifier = cell.qualifier, .timestamp = cell.timestamp, .type = type};
}

// The order of keys within one family: row and qualifier ascending, then timestamp and type descending.
inline std::strong_ordering compare_keys(const CellView& left, const CellView& right) {
  if (const int order = left.row.compare(right.row); order != 0) return order <=> 0;
  if (const int order = left.qualifier.compare(right.qualifier); order != 0) return order <=> 0;
  if (left.timestamp != right.timestamp) return right.timestamp <=> left.timestamp;
  return right.type <=> left.type;
}

// Of two cells with the same key, the later write comes first.
inline std::strong_ordering compare_cells(const CellView& left, const CellView& right) {
  const auto order = compare_keys(left, right);
  return order != 0 ? order : right.sequence_id <=> left.sequence_id;
}

}  // namespace regionlab::store
