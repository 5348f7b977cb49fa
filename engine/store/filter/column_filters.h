// The filters that choose cells by their column, their time or their place in the row.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <vector>

#include "base/text.h"
#include "engine/store/filter/filter.h"

namespace regionlab::store {

Filter column_prefix_filter(Bytes prefix);
std::expected<Filter, Text> multiple_column_prefix_filter(std::vector<Bytes> prefixes);
// An empty bound is open.
Filter column_range_filter(Bytes min, bool min_inclusive, Bytes max, bool max_inclusive);

Filter first_key_only_filter();
// Meant for gets: it ends a scan at the first row with more columns.
Filter column_count_get_filter(std::int32_t limit);
Filter column_pagination_filter(std::int32_t limit, std::int32_t offset);
Filter column_pagination_filter_from(std::int32_t limit, Bytes first_qualifier);

// `can_hint` seeks over unwanted versions instead of stepping through them.
std::expected<Filter, Text> timestamps_filter(std::vector<Timestamp> timestamps, std::optional<bool> can_hint);

}  // namespace regionlab::store
