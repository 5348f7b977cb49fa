// The filters that judge a row by its key or its place in the scan.
#pragma once

#include <cstdint>
#include <expected>
#include <vector>

#include "base/text.h"
#include "engine/store/filter/comparator.h"
#include "engine/store/filter/filter.h"

namespace regionlab::store {

Filter row_filter(Comparison comparison);
Filter prefix_filter(Bytes prefix);
Filter inclusive_stop_filter(Bytes stop_row);
// Passes this many rows of each region.
std::expected<Filter, Text> page_filter(std::int64_t rows);
// Draws from a hash of the row key, so the same rows pass every time.
Filter random_row_filter(double chance);

struct FuzzyKey {
  Bytes key;
  Bytes mask;  // for each byte of the key: 0 if it is fixed, 1 if it may be anything
};
std::expected<Filter, Text> fuzzy_row_filter(std::vector<FuzzyKey> keys);

struct RowBound {
  Bytes row;  // empty: open
  bool inclusive = false;
};
struct RowRange {
  RowBound start;
  RowBound stop;
};
std::expected<Filter, Text> multi_row_range_filter(const std::vector<RowRange>& ranges);

}  // namespace regionlab::store
