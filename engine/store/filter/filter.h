// HBase's Filter protocol. For each row a scanner calls filter_row_key; then for each cell filter_cell, followed by
// transform_cell if it is included or next_cell_hint if a seek was asked for; then filter_row_cells and filter_row;
// and at last reset. Every region starts with a fresh filter, so what a filter counts, it counts per region.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/store/cell_view.h"

namespace regionlab::store {

enum class ReturnCode : std::uint8_t {
  include,
  include_and_next_col,
  include_and_seek_next_row,
  skip,
  next_col,
  next_row,  // within this family
  seek_next_using_hint,
};

constexpr bool includes_cell(ReturnCode code) { return code <= ReturnCode::include_and_seek_next_row; }

// The key that a filter wants to see next. With only a row, it is the first key of that row.
struct SeekHint {
  Bytes row;
  Bytes family;
  Bytes qualifier;
  Timestamp timestamp = kLatestTimestamp;

  CellView view() const {
    return {.row = row, .family = family, .qualifier = qualifier, .timestamp = timestamp, .type = kFirstType};
  }
};

// Unless a filter says otherwise, everything passes.
class FilterBase {
 public:
  virtual ~FilterBase() = default;
  virtual std::unique_ptr<FilterBase> clone() const = 0;

  // Called once, before the first row of a reversed scan.
  virtual void set_reversed() {}
  // Called between rows.
  virtual void reset() {}

  // True drops the row unread.
  virtual bool filter_row_key(BytesView /*row*/) { return filter_all_remaining(); }
  // True ends the scan.
  virtual bool filter_all_remaining() const { return false; }

  virtual ReturnCode filter_cell(const CellView& /*cell*/) { return ReturnCode::include; }
  // Called only after a seek was asked for. Without a hint that lies ahead, the scanner moves on by one cell.
  virtual std::optional<SeekHint> next_cell_hint(const CellView& /*cell*/) { return {}; }
  virtual void transform_cell(Cell& /*cell*/) const {}

  // Whether it needs whole rows. Only then is filter_row_cells called, and a batch size is refused.
  virtual bool has_filter_row() const { return false; }
  virtual void filter_row_cells(std::vector<Cell>& /*cells*/) const {}
  // True drops the row, after its cells were read.
  virtual bool filter_row() { return false; }

  // Whether a row's fate can depend on this family. The other families are read only for rows that pass.
  virtual bool is_family_essential(BytesView /*family*/) const { return true; }
  // Whether AND should show it even the cells that another member refuses, in the hope of a longer seek.
  virtual bool gives_hints() const { return false; }
};

// Gives a filter its clone().
template <typename Derived, typename Base = FilterBase>
class Cloneable : public Base {
 public:
  std::unique_ptr<FilterBase> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }

 private:
  Cloneable() = default;
  friend Derived;
};

// A filter, or none, as a value: a copy has state of its own.
class Filter {
 public:
  Filter() = default;
  explicit Filter(const FilterBase& filter) : filter_(filter.clone()) {}
  Filter(const Filter& other) : filter_(other ? other->clone() : nullptr) {}
  Filter(Filter&&) = default;
  Filter& operator=(Filter other) {
    filter_ = std::move(other.filter_);
    return *this;
  }

  explicit operator bool() const { return filter_ != nullptr; }
  FilterBase* operator->() { return filter_.get(); }
  const FilterBase* operator->() const { return filter_.get(); }

  // The filter if it is of this class, or else null.
  template <typename Kind>
  Kind* as() {
    return dynamic_cast<Kind*>(filter_.get());
  }

 private:
  std::unique_ptr<FilterBase> filter_;
};

// What a Scan carries: a tree of filters that has seen no row. It is shared, and never changed.
struct FilterSpec {
  Filter root;
  std::int64_t depth = 1;  // of the tree
  std::int64_t count = 1;  // of the filters in it
};

using FilterPtr = std::shared_ptr<const FilterSpec>;

// The state for one scanner on one region; no filter if `spec` is null.
inline Filter start_filter(const FilterPtr& spec, bool reversed) {
  if (!spec) return {};
  Filter filter = spec->root;
  if (reversed) filter->set_reversed();
  return filter;
}

}  // namespace regionlab::store
