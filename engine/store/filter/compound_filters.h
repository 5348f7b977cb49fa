// Filters made of filters: AND, OR, SKIP and WHILE. They act on cells, not rows, and every member sees a cell in turn,
// so the order matters when a member counts what it is shown.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/store/filter/filter.h"

namespace regionlab::store {

enum class ListOperator : std::uint8_t { must_pass_all, must_pass_one };

Filter filter_list(ListOperator op, const std::vector<FilterPtr>& members);
// Drops a row if `inner` refuses any of its cells.
Filter skip_filter(const FilterPtr& inner);
// Ends the region's scan at the first row or cell that `inner` refuses.
Filter while_match_filter(const FilterPtr& inner);

}  // namespace regionlab::store
