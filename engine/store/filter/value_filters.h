// The filters that hold a part of each cell against a comparator, and the one that changes values.
#pragma once

#include <optional>
#include <vector>

#include "engine/store/filter/comparator.h"
#include "engine/store/filter/filter.h"

namespace regionlab::store {

// These pass the cells that match, not their rows.
Filter family_filter(Comparison comparison);
Filter qualifier_filter(Comparison comparison);
Filter value_filter(Comparison comparison);
// Passes the matching cells of one column, and nothing else.
Filter column_value_filter(Bytes family, Bytes qualifier, Comparison comparison);
// Passes the cells that share a timestamp with a (matching) cell of one column.
Filter dependent_column_filter(Bytes family, Bytes qualifier, std::optional<bool> drop_column,
                               std::optional<Comparison> comparison);
// Empties each value, or replaces it with its length.
Filter key_only_filter(std::optional<bool> length_as_value);

struct ColumnTest {
  Bytes family;
  Bytes qualifier;
  Comparison comparison;
  bool filter_if_missing = false;
  bool latest_version_only = true;
  bool exclude_column = false;  // SingleColumnValueExcludeFilter
};

// Passes whole rows by one column's value. A column that the scan does not read counts as missing.
class SingleColumnValueFilter final : public Cloneable<SingleColumnValueFilter> {
 public:
  explicit SingleColumnValueFilter(ColumnTest test) : test_(std::move(test)) {}

  ColumnTest& test() { return test_; }

  void reset() override { found_ = matched_ = false; }
  ReturnCode filter_cell(const CellView& cell) override;
  bool has_filter_row() const override { return true; }
  void filter_row_cells(std::vector<Cell>& cells) const override;
  bool filter_row() override { return found_ ? !matched_ : test_.filter_if_missing; }
  bool is_family_essential(BytesView family) const override {
    return !test_.filter_if_missing || family == test_.family;
  }

 private:
  ColumnTest test_;
  bool found_ = false;
  bool matched_ = false;
};

}  // namespace regionlab::store
