// Filters built as in Java, from constructors and setters: SingleColumnValueFilter.new(family, qualifier, op, value).
#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/text.h"
#include "engine/store/filter/comparator.h"
#include "engine/store/filter/filter.h"

namespace regionlab::store {

// A constant of CompareOperator, FilterList::Operator or BitComparator::BitwiseOp, such as EQUAL.
struct JavaConstant {
  std::string name;
};

// An argument or a result. Strings and byte arrays are both Bytes; a list also stands for an array, a set, a Pair and
// a RowRange; monostate is nil.
struct JavaValue {
  using List = std::vector<JavaValue>;
  std::variant<std::monostate, bool, std::int64_t, double, Bytes, JavaConstant, List, ComparatorPtr, FilterPtr> value;
};

// Limits on one tree of filters.
inline constexpr std::int64_t kDeepestFilter = 64;
inline constexpr std::int64_t kMostFilters = 5000;

// The classes that new_object knows, without their packages.
std::vector<std::string> filter_class_names();

// The constant `name` of CompareOperator, CompareOp, Operator or BitwiseOp.
std::expected<JavaValue, Text> filter_constant(std::string_view enumeration, std::string_view name);

// CLASS.new(arguments), for a filter, a comparator, a RowRange or a Pair.
std::expected<JavaValue, Text> new_object(std::string_view class_name, std::span<const JavaValue> arguments);

// What `filter` becomes after a call such as setFilterIfMissing(true).
std::expected<FilterPtr, Text> call_setter(const FilterPtr& filter, std::string_view method,
                                           std::span<const JavaValue> arguments);

}  // namespace regionlab::store
