// What is remembered while going through one row of one store: its markers, and the versions of the present column.
// Reads and compactions share these, which is why they agree on what is dead. Cells must come in order, and their bytes
// must last until the next reset().
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/schema.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

// What to do with a cell, and where to go next.
struct Match {
  enum class Next : std::uint8_t {
    cell,
    key,  // past the cells that this one has overwritten
    column,
    row,
    hint,
  };

  bool include = false;
  Next next = Next::cell;
};

// A family's TTL and MIN_VERSIONS at one moment.
struct Expiry {
  Timestamp now = 0;
  Timestamp oldest_unexpired = 0;
  std::int32_t min_versions = 0;

  static Expiry of(const FamilyDescriptor& family, Timestamp now);

  bool has_expired(Timestamp timestamp) const { return timestamp < oldest_unexpired; }
  // Whether nothing this old is worth looking at.
  bool is_gone(Timestamp timestamp) const { return min_versions == 0 && has_expired(timestamp); }
  // By the cell's own TTL, which MIN_VERSIONS does not override.
  bool has_outlived_own_ttl(const CellView& cell) const {
    return cell.ttl_millis != 0 && cell.ttl_millis < now - cell.timestamp;
  }
};

class DeleteTracker {
 public:
  enum class Hidden : std::uint8_t { no, this_version, with_all_older };

  void reset();
  void add(const CellView& marker);
  Hidden hides(const CellView& cell) const;
  // Whether this cell and the rest of its column, markers included, can no longer make a difference.
  bool covers_rest_of_column(const CellView& cell) const;

 private:
  struct ColumnMarker {
    BytesView qualifier;
    Timestamp timestamp;
    CellType type;
  };

  Timestamp family_deleted_up_to_ = kOldestTimestamp;
  std::vector<Timestamp> family_versions_;  // descending
  std::optional<ColumnMarker> column_marker_;
};

// Counts the versions of whatever columns come: HBase's ScanWildcardColumnTracker.
class VersionCounter {
 public:
  enum class Verdict : std::uint8_t { keep, duplicate, too_many, expired };

  VersionCounter(std::int32_t max_versions, Expiry expiry) : max_versions_(max_versions), expiry_(expiry) {}

  void reset() { start_column({}); }
  // Markers are not counted, but share the fate of the version before them.
  Verdict count(const CellView& cell);

 private:
  void start_column(BytesView qualifier) {
    qualifier_ = qualifier;
    kept_type_ = kFirstType;
    versions_ = 0;
  }

  std::int32_t max_versions_;
  Expiry expiry_;
  BytesView qualifier_;
  Timestamp kept_timestamp_ = 0;  // with the type: of the column's last cell that was kept
  CellType kept_type_ = kFirstType;
  std::int64_t versions_ = 0;
};

// Walks through the columns that a read names, and counts their versions: HBase's ExplicitColumnTracker. It knows when
// a column or a row has given all that is wanted, without looking at the next cell.
class NamedColumns {
 public:
  // The qualifiers are sorted and distinct.
  NamedColumns(std::vector<BytesView> qualifiers, std::int32_t max_versions, Expiry expiry)
      : qualifiers_(std::move(qualifiers)), max_versions_(max_versions), expiry_(expiry) {}

  const std::vector<BytesView>& qualifiers() const { return qualifiers_; }
  bool done() const { return index_ == qualifiers_.size(); }
  BytesView wanted() const { return qualifiers_[index_]; }

  void reset() { move_to(0); }
  Match match(const CellView& cell);
  // Gives up on this column and those before it.
  void finish(BytesView qualifier);

 private:
  void move_to(std::size_t index);

  std::vector<BytesView> qualifiers_;
  std::int32_t max_versions_;
  Expiry expiry_;
  std::size_t index_ = 0;
  std::int32_t versions_ = 0;
  Timestamp last_timestamp_ = kLatestTimestamp;
};

}  // namespace regionlab::store
