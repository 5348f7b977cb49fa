// HBase's filter language: "PrefixFilter('a') AND SKIP ValueFilter(!=, 'binary:bad')".
#pragma once

#include <cstddef>
#include <expected>
#include <span>
#include <string_view>

#include "base/text.h"
#include "engine/store/filter/filter.h"

namespace regionlab::store {

struct FilterError {
  std::size_t offset = 0;  // in bytes, into the filter string
  Text message;            // the cause and the fix
};

std::expected<FilterPtr, FilterError> parse_filter(BytesView source);

// The filters of the language, in the order that HBase's show_filters prints them.
std::span<const std::string_view> filter_names();

}  // namespace regionlab::store
