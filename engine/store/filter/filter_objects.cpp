#include "engine/store/filter/filter_objects.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/strings.h"
#include "engine/store/filter/argument_reader.h"
#include "engine/store/filter/column_filters.h"
#include "engine/store/filter/compound_filters.h"
#include "engine/store/filter/row_filters.h"
#include "engine/store/filter/value_filters.h"

namespace regionlab::store {
namespace {

using Arguments = std::span<const JavaValue>;
using Made = std::expected<JavaValue, Text>;

// Counts the filters among `arguments` as members of `parent`.
void count_members(FilterSpec& parent, Arguments arguments) {
  for (const JavaValue& argument : arguments) {
    if (const auto* list = std::get_if<JavaValue::List>(&argument.value)) count_members(parent, *list);
    if (const auto* member = std::get_if<FilterPtr>(&argument.value)) {
      parent.depth = std::max(parent.depth, (*member)->depth + 1);
      parent.count += (*member)->count;
    }
  }
}

// The size of a filter made from `arguments`. It is known before any of them is copied.
std::expected<FilterSpec, Text> tree_over(Arguments arguments) {
  FilterSpec tree;
  count_members(tree, arguments);
  if (tree.depth <= kDeepestFilter && tree.count <= kMostFilters) return tree;
  return std::unexpected(
      text("The filter is too large. It may hold {} filters, nested {} deep; MultiRowRangeFilter takes any number of "
           "rows.",
           "过滤器过于庞大：最多包含 {} 个过滤器，嵌套 {} 层。要匹配大量行键，可用 MultiRowRangeFilter。", kMostFilters,
           kDeepestFilter));
}

JavaValue to_java(Filter filter, FilterSpec spec) {
  spec.root = std::move(filter);
  return {std::make_shared<const FilterSpec>(std::move(spec))};
}
JavaValue to_java(ComparatorPtr comparator, const FilterSpec&) { return {std::move(comparator)}; }
JavaValue to_java(JavaValue::List fields, const FilterSpec&) { return {std::move(fields)}; }

template <typename Value>
Made to_java(std::expected<Value, Text> made, const FilterSpec& spec) {
  if (!made) return std::unexpected(made.error());
  return to_java(std::move(*made), spec);
}

// Calls `make`, unless the arguments do not fit its parameters.
template <typename Result, typename... Parameters>
std::optional<Made> call(Result (*make)(Parameters...), Arguments arguments, const FilterSpec& spec) {
  std::tuple<std::remove_cvref_t<Parameters>...> values;
  const bool fit = std::apply([&](auto&... each) { return ArgumentReader(arguments).read_all(each...); }, values);
  if (!fit) return {};
  return to_java(std::apply(make, std::move(values)), spec);
}

template <auto Make>
std::optional<Made> with(Arguments arguments, const FilterSpec& spec) {
  return call(Make, arguments, spec);
}

template <bool ExcludeColumn>
Filter single_column_value_filter(Bytes family, Bytes qualifier, Comparison comparison,
                                  std::optional<bool> filter_if_missing, std::optional<bool> latest_version_only) {
  return Filter(
      SingleColumnValueFilter({std::move(family), std::move(qualifier), std::move(comparison),
                               filter_if_missing.value_or(false), latest_version_only.value_or(true), ExcludeColumn}));
}

Filter list_of_filters(std::optional<ListOperator> op, const std::vector<FilterPtr>& members) {
  return filter_list(op.value_or(ListOperator::must_pass_all), members);
}

std::expected<Filter, Text> multi_row_prefix_filter(const std::vector<Bytes>& prefixes) {
  std::vector<RowRange> ranges;
  ranges.reserve(prefixes.size());
  for (const Bytes& prefix : prefixes) ranges.push_back({{prefix, true}, {key_after_prefix(prefix), false}});
  return multi_row_range_filter(ranges);
}

JavaValue::List new_pair(Bytes first, Bytes second) { return {{std::move(first)}, {std::move(second)}}; }

JavaValue::List new_row_range(Bytes start, bool start_inclusive, Bytes stop, bool stop_inclusive) {
  return {{std::move(start)}, {start_inclusive}, {std::move(stop)}, {stop_inclusive}};
}

struct Constructor {
  std::string_view class_name;
  std::string_view parameters;
  std::optional<Made> (*make)(Arguments, const FilterSpec&);
};

constexpr std::string_view kComparison = "operator, comparator";
constexpr std::string_view kColumnTestObject =
    "family, qualifier, operator, comparator[, filterIfMissing, latestVersionOnly]";

constexpr Constructor kConstructors[] = {
    {"RowFilter", kComparison, with<row_filter>},
    {"PrefixFilter", "prefix", with<prefix_filter>},
    {"InclusiveStopFilter", "stopRow", with<inclusive_stop_filter>},
    {"PageFilter", "pageSize", with<page_filter>},
    {"RandomRowFilter", "chance", with<random_row_filter>},
    {"FuzzyRowFilter", "[Pair.new(key, mask), ...]", with<fuzzy_row_filter>},
    {"MultiRowRangeFilter", "[RowRange.new(...), ...]", with<multi_row_range_filter>},
    {"MultiRowRangeFilter", "[prefix, ...]", with<multi_row_prefix_filter>},
    {"FamilyFilter", kComparison, with<family_filter>},
    {"QualifierFilter", kComparison, with<qualifier_filter>},
    {"ColumnPrefixFilter", "prefix", with<column_prefix_filter>},
    {"MultipleColumnPrefixFilter", "[prefix, ...]", with<multiple_column_prefix_filter>},
    {"ColumnRangeFilter", "minColumn, minInclusive, maxColumn, maxInclusive", with<column_range_filter>},
    {"FirstKeyOnlyFilter", "", with<first_key_only_filter>},
    {"ColumnCountGetFilter", "limit", with<column_count_get_filter>},
    {"ColumnPaginationFilter", "limit, offset", with<column_pagination_filter>},
    {"ColumnPaginationFilter", "limit, firstQualifier", with<column_pagination_filter_from>},
    {"TimestampsFilter", "[timestamp, ...][, canHint]", with<timestamps_filter>},
    {"ValueFilter", kComparison, with<value_filter>},
    {"ColumnValueFilter", "family, qualifier, operator, comparator", with<column_value_filter>},
    {"SingleColumnValueFilter", kColumnTestObject, with<single_column_value_filter<false>>},
    {"SingleColumnValueExcludeFilter", kColumnTestObject, with<single_column_value_filter<true>>},
    {"DependentColumnFilter", "family, qualifier[, dropColumn[, operator, comparator]]", with<dependent_column_filter>},
    {"KeyOnlyFilter", "[lengthAsValue]", with<key_only_filter>},
    {"FilterList", "[operator, ]filter, ...", with<list_of_filters>},
    {"SkipFilter", "filter", with<skip_filter>},
    {"WhileMatchFilter", "filter", with<while_match_filter>},
    {"BinaryComparator", "value", with<binary_comparator>},
    {"BinaryPrefixComparator", "prefix", with<binary_prefix_comparator>},
    {"BinaryComponentComparator", "value, offset", with<binary_component_comparator>},
    {"LongComparator", "number", with<long_comparator>},
    {"BitComparator", "bits, bitwiseOperator", with<bit_comparator>},
    {"NullComparator", "", with<null_comparator>},
    {"SubstringComparator", "text", with<substring_comparator>},
    {"RegexStringComparator", "pattern[, flags]", with<regex_comparator>},
    {"Pair", "key, mask", with<new_pair>},
    {"RowRange", "startRow, startInclusive, stopRow, stopInclusive", with<new_row_range>},
};

}  // namespace

std::vector<std::string> filter_class_names() {
  std::vector<std::string> names;
  for (const Constructor& constructor : kConstructors) {
    if (names.empty() || names.back() != constructor.class_name) names.emplace_back(constructor.class_name);
  }
  return names;
}

std::expected<JavaValue, Text> filter_constant(std::string_view enumeration, std::string_view name) {
  const auto& names = enumeration == "Operator"    ? kListOperators
                      : enumeration == "BitwiseOp" ? kBitwiseOperators
                                                   : kCompareOperators;
  if (std::ranges::find(names, name) != names.end()) return JavaValue{JavaConstant{std::string(name)}};
  return std::unexpected(text("{} has no constant {}.", "{} 中没有常量 {}。", enumeration, to_string_binary(name)) +
                         did_you_mean(name, names));
}

std::expected<JavaValue, Text> new_object(std::string_view class_name, std::span<const JavaValue> arguments) {
  const auto spec = tree_over(arguments);
  if (!spec) return std::unexpected(spec.error());
  Text forms;
  for (const Constructor& constructor : kConstructors) {
    if (constructor.class_name != class_name) continue;
    if (auto made = constructor.make(arguments, *spec)) return std::move(*made);
    if (!forms.empty()) forms = forms + Text{" or ", " 或 "};
    forms = forms + text("{}.new({})", "{}.new({})", class_name, constructor.parameters);
  }
  if (!forms.empty()) return std::unexpected(text("The arguments do not fit {}.", "参数与 {} 不符。", forms));
  return std::unexpected(text("There is no filter or comparator {}.", "没有名为 {} 的过滤器或比较器。", class_name) +
                         did_you_mean(class_name, filter_class_names()));
}

std::expected<FilterPtr, Text> call_setter(const FilterPtr& filter, std::string_view method,
                                           std::span<const JavaValue> arguments) {
  // JRuby also offers setFilterIfMissing as set_filter_if_missing and as filter_if_missing=.
  std::string name = to_lower(method.ends_with('=') ? "set" + std::string(method) : method);
  std::erase_if(name, [](char letter) { return letter == '_' || letter == '='; });
  FilterSpec changed = *filter;
  if (auto* single = changed.root.as<SingleColumnValueFilter>()) {
    ColumnTest& test = single->test();
    if ((name == "setfilterifmissing" && ArgumentReader(arguments).read_all(test.filter_if_missing)) ||
        (name == "setlatestversiononly" && ArgumentReader(arguments).read_all(test.latest_version_only))) {
      return std::make_shared<const FilterSpec>(std::move(changed));
    }
  }
  return std::unexpected(
      text("This filter has no method {} for these arguments. A SingleColumnValueFilter has setFilterIfMissing(true) "
           "and setLatestVersionOnly(false); a FilterList has addFilter(filter).",
           "这个过滤器没有接受这些参数的 {} 方法。SingleColumnValueFilter 有 setFilterIfMissing(true) 和 "
           "setLatestVersionOnly(false)，FilterList 有 addFilter(filter)。",
           method));
}

}  // namespace regionlab::store
