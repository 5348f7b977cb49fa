// Filter strings. One that parses is also used, in a scan of a small region from each end.
#include "base/errors.h"
#include "engine/store/filter/filter_language.h"
#include "tests/parsers/target.h"
#include "tests/store/test_region.h"

namespace regionlab::test {
namespace {

using namespace store;

TestRegion small_region() {
  TestRegion region({{.name = "f"}, {.name = "g"}});
  for (const char* row : {"a", "ab", "b"}) {
    region.write(row,
                 {TestRegion::cell("f:a", 1, row), TestRegion::cell("f:b", 2, ""), TestRegion::cell("g:a", 3, "1")});
  }
  return region;
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  return {
      "PrefixFilter('a') AND SKIP ValueFilter(!=, 'binary:it''s') OR WHILE (PageFilter(2) AND KeyOnlyFilter(true))",
      "SingleColumnValueFilter('f', 'a', >=, 'binaryprefix:a', true, false) AND FirstKeyOnlyFilter()",
      "SingleColumnValueExcludeFilter('g', 'a', =, 'substring:1') OR ColumnValueFilter('f', 'b', <, 'binary:')",
      "RowFilter(=, 'regexstring:^(a|\\d)+[b-c]{0,2}$') AND FamilyFilter(<=, 'binary:f')",
      "DependentColumnFilter('f', 'a', true, >, 'binary:a') OR QualifierFilter(=, 'binary:b')",
      "ColumnRangeFilter('a', true, 'b', false) OR MultipleColumnPrefixFilter('b', '') OR ColumnPrefixFilter('c')",
      "TimestampsFilter(1, 3) AND InclusiveStopFilter('ab')",
      "ColumnPaginationFilter(1, 2147483647) OR ColumnCountGetFilter(1) OR PageFilter(9223372036854775807)",
  };
}

void parse(BytesView input) {
  static TestRegion region = small_region();
  const auto filter = parse_filter(input);
  if (!filter) return invariant(filter.error().offset <= input.size(), "an error points into the filter string");
  for (const bool reversed : {false, true}) {
    auto scanner =
        RegionScanner::open(region.region, {.reversed = reversed, .filter = *filter}, region.fresh_context());
    if (scanner) std::ignore = scanner->next({}, region.context);
  }
}

}  // namespace regionlab::test
