// What filters return is checked against real HBase by the shell's transcripts. These tests cover what those cannot
// see: seeks, copies, limits and the wording of errors.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "base/random.h"
#include "engine/store/filter/filter_language.h"
#include "engine/store/filter/filter_objects.h"
#include "engine/store/filter/row_filters.h"

namespace regionlab::store {
namespace {

using enum ReturnCode;

Filter parsed(BytesView source, bool reversed = false) {
  const auto spec = parse_filter(source);
  REQUIRE_MESSAGE(spec, source);
  return start_filter(*spec, reversed);
}

FilterError refusal(BytesView source) {
  const auto spec = parse_filter(source);
  REQUIRE_FALSE(spec);
  return spec.error();
}

CellView cell(BytesView row, BytesView qualifier = "q", BytesView value = "") {
  return {.row = row, .family = "f", .qualifier = qualifier, .timestamp = 1, .value = value};
}

bool passes(BytesView source, BytesView value) { return parsed(source)->filter_cell(cell("r", "q", value)) == include; }

// The rows that a scanner would return from these, which are ascending and have one cell each.
std::vector<Bytes> scan(Filter filter, std::vector<Bytes> rows, bool reversed) {
  if (reversed) {
    filter->set_reversed();
    std::ranges::reverse(rows);
  }
  std::vector<Bytes> found;
  Bytes sought;
  for (const Bytes& row : rows) {
    if (!sought.empty() && (reversed ? row > sought : row < sought)) continue;
    filter->reset();
    if (filter->filter_all_remaining() || filter->filter_row_key(row)) continue;
    const ReturnCode code = filter->filter_cell(cell(row));
    if (code == include) found.push_back(row);
    if (code == seek_next_using_hint) sought = filter->next_cell_hint(cell(row)).value_or(SeekHint{}).row;
  }
  std::ranges::sort(found);
  return found;
}

// Every key of three bytes out of four, the extreme ones included.
std::vector<Bytes> all_keys() {
  const Bytes alphabet("\0ab\xFF", 4);
  std::vector<Bytes> keys;
  keys.reserve(64);
  for (std::size_t number = 0; number < 64; ++number) {
    keys.push_back({alphabet[number / 16], alphabet[number / 4 % 4], alphabet[number % 4]});
  }
  return keys;
}

void check_both_ways(const Filter& filter, auto matches) {
  std::vector<Bytes> wanted = all_keys();
  std::erase_if(wanted, [&](const Bytes& row) { return !matches(row); });
  CHECK(scan(filter, all_keys(), false) == wanted);
  CHECK(scan(filter, all_keys(), true) == wanted);
}

TEST_CASE("the seeks of a fuzzy filter skip no matching row") {
  Random random(1, "fuzzy");
  const std::vector<Bytes> rows = all_keys();
  for (int round = 0; round < 200; ++round) {
    std::vector<FuzzyKey> keys(2);
    for (FuzzyKey& fuzzy : keys) {
      fuzzy.key = random.pick(rows);
      while (fuzzy.mask.size() < 3) fuzzy.mask += static_cast<char>(random.below(2));
    }
    check_both_ways(*fuzzy_row_filter(keys), [&](const Bytes& row) {
      return std::ranges::any_of(keys, [&](const FuzzyKey& fuzzy) {
        return std::ranges::all_of(std::array{0U, 1U, 2U},
                                   [&](auto at) { return fuzzy.mask[at] == 1 || fuzzy.key[at] == row[at]; });
      });
    });
  }
}

TEST_CASE("the seeks of a range filter skip no row of overlapping ranges") {
  Random random(1, "ranges");
  const std::vector<Bytes> rows = all_keys();
  for (int round = 0; round < 200; ++round) {
    std::vector<RowRange> ranges(3);
    for (auto& [start, stop] : ranges) {
      const std::size_t first = random.below(56);
      if (random.chance(0.9)) start.row = rows[first];
      if (random.chance(0.9)) stop.row = rows[first + 1 + random.below(8)];
      start.inclusive = random.chance(0.5);
      stop.inclusive = random.chance(0.5);
    }
    check_both_ways(*multi_row_range_filter(ranges), [&](const Bytes& row) {
      return std::ranges::any_of(ranges, [&](const RowRange& range) {
        const auto& [start, stop] = range;
        return (row > start.row || (row == start.row && start.inclusive)) &&
               (stop.row.empty() || row < stop.row || (row == stop.row && stop.inclusive));
      });
    });
  }
}

TEST_CASE("a prefix is found from either end, even one that ends in \\xFF") {
  for (const Bytes prefix : {"a", "a\xFF", "\xFF"}) {
    check_both_ways(prefix_filter(prefix), [&](const Bytes& row) { return row.starts_with(prefix); });
  }
}

TEST_CASE("AND seeks to the farthest hint, and OR to the nearest") {
  const auto sought = [](BytesView source) {
    Filter filter = parsed(source);
    REQUIRE(filter->filter_cell(cell("r", "a")) == seek_next_using_hint);
    return filter->next_cell_hint(cell("r", "a"))->qualifier;
  };
  CHECK(sought("ColumnPrefixFilter('m') AND ColumnRangeFilter('mm', true, '', true)") == "mm");
  CHECK(sought("ColumnPrefixFilter('x') OR ColumnPrefixFilter('m')") == "m");
  CHECK(parsed("ColumnPrefixFilter('x') OR ValueFilter(=, 'binary:v')")->filter_cell(cell("r", "a")) == skip);
}

TEST_CASE("a copy of a filter counts on its own") {
  Filter filter = parsed("PageFilter(2) AND KeyOnlyFilter()");
  CHECK_FALSE(filter->filter_row());
  Filter copy = filter;
  CHECK_FALSE(filter->filter_row());
  CHECK(filter->filter_all_remaining());
  CHECK_FALSE(copy->filter_all_remaining());
}

TEST_CASE("regular expressions are read as Java's") {
  CHECK(passes(R"(ValueFilter(=, 'regexstring:^[\u4e00-\u9fa5]{2}$'))", "张三"));
  CHECK(passes(R"(ValueFilter(=, 'regexstring:^\p{Upper}[\p{Digit}$]+$'))", "A1$\n"));
  CHECK(passes("ValueFilter(=, 'regexstring:^a..z$')", "a\xFF\xE5\xBCz"));
  CHECK_FALSE(passes(R"(ValueFilter(=, 'regexstring:\Q.$\E'))", "a"));
  CHECK_FALSE(passes("ValueFilter(=, 'regexstring:(a+)+b')", Bytes(100'000, 'a')));
  CHECK(refusal("ValueFilter(=, 'regexstring:a(?!b)')").message.en.contains("lookaround"));
  CHECK(refusal("ValueFilter(=, 'regexstring:[a-z&&[^n]]')").message.en.contains("nested classes"));
}

TEST_CASE("pasted punctuation delimits, and is left alone inside an argument") {
  CHECK(passes("ValueFilter（=，‘binary:你好，世界’）", "你好，世界"));
  CHECK(passes("ValueFilter(=,\u00A0’binary:it’s’)", "it’s"));
  CHECK(
      passes("ValueFilter(=, 'binary:x’) AND QualifierFilter(=, ‘binary:q')", "x’) AND QualifierFilter(=, ‘binary:q"));
  CHECK(passes("ValueFilter(=, 'binary:x’)", "x"));
  CHECK(passes("ValueFilter(=，'binary:他说‘好’，再见')", "他说‘好’，再见"));
  CHECK(passes("ValueFilter(=, 'binary:o''clock')", "o'clock"));
}

TEST_CASE("a broken filter string is refused at its place, with the fix") {
  const auto check = [](BytesView source, std::size_t offset, std::string_view words) {
    const FilterError error = refusal(source);
    CHECK_MESSAGE(error.offset == offset, source);
    CHECK_MESSAGE(error.message.en.contains(words), error.message.en);
  };
  check("KeyOnlyFilter() AND PrefixFliter('a')", 20, "Did you mean 'PrefixFilter'?");
  check("KeyOnlyFilter() and PageFilter(1)", 16, "in capitals");
  check("KeyOnlyFilter() AND", 19, "is missing");
  check("skip KeyOnlyFilter()", 0, "'SKIP'");
  check("KeyOnlyFilter", 13, "needs parentheses");
  check("PageFilter(1", 10, "never closed");
  check("KeyOnlyFilter())", 15, "closes nothing");
  check("PrefixFilter('a)", 13, "quote is never closed");
  check("PrefixFilter(a)", 13, "in single quotes");
  check("ValueFilter('binary:a')", 0, "Write ValueFilter(=, 'binary:value')");
  check("ValueFilter(==, 'binary:a')", 12, "one of = !=");
  check("ValueFilter(=, 'substr:a')", 15, "substring:");
  check("ValueFilter(>, 'substring:a')", 12, "only with = and !=");
  check("FuzzyRowFilter('a')", 0, "as an object");
}

TEST_CASE("a filter that is too deep or too large is refused") {
  CHECK(refusal(Bytes(1'000'000, '(')).offset == 64);
  Bytes many = "KeyOnlyFilter()";
  for (int count = 1; count < kMostFilters; ++count) many += " OR KeyOnlyFilter()";
  CHECK(refusal(many).message.en.contains("too large"));

  auto list = new_object("FilterList", {});
  int doublings = 0;
  for (; list; ++doublings) list = new_object("FilterList", std::array{*list, *list});
  CHECK(doublings == 12);
}

TEST_CASE("a setter gives a new filter and leaves the old one as it was") {
  const std::array arguments{JavaValue{Bytes("f")}, JavaValue{Bytes("q")}, *filter_constant("CompareOp", "EQUAL"),
                             JavaValue{Bytes("v")}};
  const auto lenient = std::get<FilterPtr>(new_object("SingleColumnValueFilter", arguments)->value);
  const auto strict = call_setter(lenient, "set_filter_if_missing", std::array{JavaValue{true}});
  CHECK(start_filter(*strict, false)->filter_row());
  CHECK_FALSE(start_filter(lenient, false)->filter_row());

  CHECK(new_object("PrefixFilter", arguments).error().en == "The arguments do not fit PrefixFilter.new(prefix).");
  CHECK(filter_constant("CompareOperator", "EQUALS").error().en.contains("'EQUAL'"));
}

}  // namespace
}  // namespace regionlab::store
