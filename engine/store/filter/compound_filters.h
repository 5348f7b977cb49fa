// Filters made of filters: AND, OR, SKIP and WHILE. They act on cells, not rows, and every member sees a cell in turn,
// so the order matters when a member counts what it is shown.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/store/filter/filter.h"

namespace regionlab::store {

enum class ListOperator : std::uint8_t { must_pass_all, must_pass_one };

// What AND and OR share. An empty list passes everything.
class FilterList : public FilterBase {
 public:
  void add(Filter filter) { members_.push_back({.filter = std::move(filter)}); }

  void set_reversed() final;
  void reset() final;
  void transform_cell(Cell& cell) const final;
  bool has_filter_row() const final;
  void filter_row_cells(std::vector<Cell>& cells) const final;
  bool is_family_essential(BytesView family) const final;

 protected:
  struct Member {
    Filter filter;
    ReturnCode code = ReturnCode::skip;  // for the last cell
  };

  std::vector<Member>& members() { return members_; }
  const std::vector<Member>& members() const { return members_; }
  // Whether the scan meets `left` before `right`.
  bool precedes(const CellView& left, const CellView& right) const;

 private:
  std::vector<Member> members_;
  bool reversed_ = false;
};

Filter filter_list(ListOperator op, const std::vector<FilterPtr>& members);
// Drops a row if `inner` refuses any of its cells.
Filter skip_filter(const FilterPtr& inner);
// Ends the region's scan at the first row or cell that `inner` refuses.
Filter while_match_filter(const FilterPtr& inner);

}  // namespace regionlab::store
