// An atomic change to one row.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/cell.h"

namespace regionlab {

// In order of strength.
enum class Durability : std::uint8_t {
  use_default,  // the table's, or else sync_wal
  skip_wal,     // not logged
  async_wal,    // logged, without waiting
  sync_wal,     // waits until the datanodes hold it in memory
  fsync_wal,    // waits until they have it on disk
};

enum class CompareOperator : std::uint8_t { less, less_or_equal, equal, not_equal, greater_or_equal, greater };

// Whether "left OP right" holds, given left <=> right.
constexpr bool satisfies(std::strong_ordering order, CompareOperator op) {
  using enum CompareOperator;
  if (order == 0) return op == less_or_equal || op == equal || op == greater_or_equal;
  return op == not_equal || (order < 0 ? op < equal : op > not_equal);
}

// The test of a check-and-mutate. As in HBase it reads "value OP stored value".
struct Condition {
  Bytes family;
  Bytes qualifier;
  CompareOperator op = CompareOperator::equal;
  std::optional<Bytes> value;  // nothing: the column must be absent
};

enum class MutationKind : std::uint8_t {
  put,
  // The cells are markers. One of type delete_version at kLatestTimestamp means the column's newest version. No cells
  // means the whole row, up to `row_timestamp`.
  remove,
  increment,  // each cell's value is the eight-byte amount
  append,
  row_mutations,  // puts and markers together
};

struct Mutation {
  MutationKind kind = MutationKind::put;
  Bytes row;
  std::vector<Cell> cells;
  Timestamp row_timestamp = kLatestTimestamp;
  Durability durability = Durability::use_default;
  std::optional<Condition> condition;

  // Whether it depends on the row's present state, and so needs the row to itself.
  bool needs_exclusive_lock() const { return condition || (kind != MutationKind::put && kind != MutationKind::remove); }
  // Whether applying it twice would do harm, so that it carries a nonce.
  bool needs_nonce() const { return kind == MutationKind::increment || kind == MutationKind::append; }
};

}  // namespace regionlab
