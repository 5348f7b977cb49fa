#include "engine/store/filter/value_filters.h"

#include <set>
#include <utility>

namespace regionlab::store {
namespace {

using enum ReturnCode;

template <typename AnyCell>
bool is_in_column(const AnyCell& cell, BytesView family, BytesView qualifier) {
  return cell.qualifier == qualifier && cell.family == family;
}

// Tests the family, the qualifier or the value.
class CompareFilter final : public Cloneable<CompareFilter> {
 public:
  CompareFilter(BytesView CellView::* part, Comparison comparison, ReturnCode otherwise)
      : part_(part), comparison_(std::move(comparison)), otherwise_(otherwise) {}

  ReturnCode filter_cell(const CellView& cell) override {
    return comparison_.holds(cell.*part_) ? include : otherwise_;
  }

 private:
  BytesView CellView::* part_;
  Comparison comparison_;
  ReturnCode otherwise_;
};

class ColumnValueFilter final : public Cloneable<ColumnValueFilter> {
 public:
  ColumnValueFilter(Bytes family, Bytes qualifier, Comparison comparison)
      : family_(std::move(family)), qualifier_(std::move(qualifier)), comparison_(std::move(comparison)) {}

  void reset() override { found_ = false; }
  ReturnCode filter_cell(const CellView& cell) override {
    if (!is_in_column(cell, family_, qualifier_)) return found_ ? next_row : next_col;
    found_ = true;
    return comparison_.holds(cell.value) ? include : skip;
  }
  bool is_family_essential(BytesView family) const override { return family == family_; }

 private:
  Bytes family_;
  Bytes qualifier_;
  Comparison comparison_;
  bool found_ = false;
};

class DependentColumnFilter final : public Cloneable<DependentColumnFilter> {
 public:
  DependentColumnFilter(Bytes family, Bytes qualifier, bool drop_column, std::optional<Comparison> comparison)
      : family_(std::move(family)),
        qualifier_(std::move(qualifier)),
        drop_column_(drop_column),
        comparison_(std::move(comparison)) {}

  void reset() override { timestamps_.clear(); }
  ReturnCode filter_cell(const CellView& cell) override {
    if (!is_in_column(cell, family_, qualifier_)) return include;
    if (comparison_ && !comparison_->holds(cell.value)) return skip;
    timestamps_.insert(cell.timestamp);
    return drop_column_ ? skip : include;
  }
  bool has_filter_row() const override { return true; }
  void filter_row_cells(std::vector<Cell>& cells) const override {
    std::erase_if(cells, [&](const Cell& cell) { return !timestamps_.contains(cell.timestamp); });
  }

 private:
  Bytes family_;
  Bytes qualifier_;
  bool drop_column_;
  std::optional<Comparison> comparison_;
  std::set<Timestamp> timestamps_;
};

class KeyOnlyFilter final : public Cloneable<KeyOnlyFilter> {
 public:
  explicit KeyOnlyFilter(bool length_as_value) : length_as_value_(length_as_value) {}

  void transform_cell(Cell& cell) const override {
    constexpr std::size_t kIntSize = 4;
    cell.value = length_as_value_ ? long_to_bytes(std::ssize(cell.value)).substr(kIntSize) : Bytes();
  }

 private:
  bool length_as_value_;
};

}  // namespace

Filter family_filter(Comparison comparison) {
  return Filter(CompareFilter(&CellView::family, std::move(comparison), next_row));
}

Filter qualifier_filter(Comparison comparison) {
  return Filter(CompareFilter(&CellView::qualifier, std::move(comparison), skip));
}

Filter value_filter(Comparison comparison) {
  return Filter(CompareFilter(&CellView::value, std::move(comparison), skip));
}

Filter column_value_filter(Bytes family, Bytes qualifier, Comparison comparison) {
  return Filter(ColumnValueFilter(std::move(family), std::move(qualifier), std::move(comparison)));
}

Filter dependent_column_filter(Bytes family, Bytes qualifier, std::optional<bool> drop_column,
                               std::optional<Comparison> comparison) {
  return Filter(DependentColumnFilter(std::move(family), std::move(qualifier), drop_column.value_or(false),
                                      std::move(comparison)));
}

Filter key_only_filter(std::optional<bool> length_as_value) {
  return Filter(KeyOnlyFilter(length_as_value.value_or(false)));
}

ReturnCode SingleColumnValueFilter::filter_cell(const CellView& cell) {
  if (matched_) return include;
  if (!found_ || !test_.latest_version_only) {
    if (!is_in_column(cell, test_.family, test_.qualifier)) return include;
    found_ = true;
    matched_ = test_.comparison.holds(cell.value);
  }
  return matched_ || !test_.latest_version_only ? include : next_row;
}

void SingleColumnValueFilter::filter_row_cells(std::vector<Cell>& cells) const {
  if (!test_.exclude_column) return;
  std::erase_if(cells, [&](const Cell& cell) { return is_in_column(cell, test_.family, test_.qualifier); });
}

}  // namespace regionlab::store
