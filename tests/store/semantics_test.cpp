// What mutations write, what reads see, and what flushes and compactions drop.
#include <doctest/doctest.h>

#include "engine/store/filter/filter_language.h"
#include "tests/store/test_region.h"

namespace regionlab::store {
namespace {

Mutation mutation_of(MutationKind kind, Bytes value, CellType type = CellType::put) {
  return {kind, "r", {TestRegion::cell("f:q", kLatestTimestamp, std::move(value), type)}};
}

std::string refusal(TestRegion& region, const Mutation& mutation) { return to_string(region.mutate(mutation).error()); }

}  // namespace

TEST_CASE("a row delete is a DeleteFamily marker in each family, and hides a later put of the same moment") {
  TestRegion region({{.name = "f"}, {.name = "g"}});
  region.now = 50;
  REQUIRE(region.mutate({MutationKind::remove, "r"}));
  region.put("r", "f:q", kLatestTimestamp, "v");
  CHECK(region.read().empty());
  CHECK(region.read_raw() == "r/f:@50 DeleteFamily r/f:q@50=v r/g:@50 DeleteFamily");
}

TEST_CASE("deleting the latest version uncovers one beyond VERSIONS, until a flush has dropped it") {
  TestRegion region;
  region.put("r", "f:q", 1, "old");
  region.put("r", "f:q", 2, "new");
  TestRegion flushed = region;
  CHECK(flushed.flush() == DroppedCells{.surplus_versions = 1});
  for (TestRegion* each : {&region, &flushed}) each->mark("r", "f:q", kLatestTimestamp, CellType::delete_version);
  CHECK(region.read() == "r/f:q@1=old");
  CHECK(flushed.read_raw() == "r/f:q@2 Delete r/f:q@2=new");
}

TEST_CASE("an increment or append is stamped after the version that it read") {
  TestRegion region;
  region.put("r", "f:q", 5'000'000, long_to_bytes(40));
  const auto counted = region.mutate(mutation_of(MutationKind::increment, long_to_bytes(2)));
  CHECK(counted->edit.cells == std::vector{TestRegion::cell("f:q", 5'000'001, long_to_bytes(42))});
  CHECK(region.mutate(mutation_of(MutationKind::append, "!"))->edit.cells.front().value == long_to_bytes(42) + "!");
  CHECK(refusal(region, mutation_of(MutationKind::increment, long_to_bytes(1))) ==
        "DoNotRetryIOException: Field is not a long, it's 9 bytes wide");
}

TEST_CASE("a condition compares the given value with the stored one") {
  TestRegion region;
  const auto put_if = [&](CompareOperator op, std::optional<Bytes> expected, Bytes value) {
    Mutation put = mutation_of(MutationKind::put, std::move(value));
    put.condition = {"f", "q", op, std::move(expected)};
    return region.mutate(put)->applied;
  };
  CHECK(!put_if(CompareOperator::not_equal, "x", "1"));
  CHECK(put_if(CompareOperator::equal, std::nullopt, "1"));
  CHECK(!put_if(CompareOperator::equal, std::nullopt, "2"));
  region.put("r", "f:q", 9'000'000, "5");
  CHECK(!put_if(CompareOperator::less, "7", "6"));
  CHECK(put_if(CompareOperator::less, "3", "6"));
  CHECK(region.read() == "r/f:q@9000000=6");
}

TEST_CASE("a faulty mutation is refused by name") {
  TestRegion region({{.name = "f"}}, {{"hbase.server.keyvalue.maxsize", "100"}});
  CHECK(region.mutate({MutationKind::put, "r", {{"g"}}}).error().exception == Exception::no_such_column_family);
  CHECK(refusal(region, {MutationKind::put, "", {{"f"}}}) == "IllegalArgumentException: Row length is 0");
  CHECK(refusal(region, {MutationKind::remove, Bytes(40'000, 'r')}).ends_with("Row length 40000 is > 32767"));
  CHECK(refusal(region, {MutationKind::put, "r", {{"f", "q", -5}}}).ends_with("cannot be negative. ts=-5"));
  CHECK(region.mutate(mutation_of(MutationKind::append, Bytes(50, 'v'))));
  CHECK(refusal(region, mutation_of(MutationKind::append, Bytes(50, 'v'))).ends_with("127 exceeds limit of 100 bytes"));

  TestRegion read_only({{.name = "f"}}, {{"READONLY", "true"}});
  CHECK(refusal(read_only, mutation_of(MutationKind::put, "v")) == "DoNotRetryIOException: region is read only");
}

TEST_CASE("a time range reaches a version beyond VERSIONS, and a filter does not") {
  TestRegion region;
  region.put("r", "f:q", 1, "old");
  region.put("r", "f:q", 2, "new");
  CHECK(region.read({.time_range = {0, 2}}) == "r/f:q@1=old");
  CHECK(region.read({.filter = *parse_filter("ValueFilter(=, 'binary:old')")}).empty());
}

TEST_CASE("a prefix filter seeks to its rows from either end, and ends the scan after them") {
  TestRegion region;
  for (std::int64_t row = 0; row < 1000; ++row) region.put(numbered_row(row), "f:q", 1, "");
  for (const bool reversed : {false, true}) {
    const Scan scan{.reversed = reversed, .filter = *parse_filter("PrefixFilter('row000050')")};
    const ScanPage page = *RegionScanner::open(region.region, scan, region.fresh_context())->next({}, region.context);
    CHECK(page.rows == 10);
    CHECK(page.filter_done);
    CHECK(region.context.report.cost.rows_read <= 12);
  }
}

TEST_CASE("a call ends at whichever limit comes first, and a scanner pins the files that it opened") {
  TestRegion region;
  for (const char* row : {"a", "b", "c"}) region.write(row, {{"f", "1", 1}, {"f", "2", 1}, {"f", "3", 1}});
  region.flush();
  RegionScanner scanner = *RegionScanner::open(region.region, {.batch = 2}, region.fresh_context());
  region.major_compact();
  CHECK(scanner.pins("file1"));
  CHECK(!scanner.pins("file2"));

  CHECK(scanner.next({.cells_read = 1}, region.context)->results.empty());
  CHECK(scanner.next({.results = 1}, region.context)->ends_mid_row);
  CHECK(show(scanner.next({.rows = 2}, region.context)->results) == "a/f:3@1= | b/f:1@1= b/f:2@1= | b/f:3@1=");
  CHECK(scanner.next({.heap_size = 1}, region.context)->heap_size == 2 * cell_heap_size(23));
  CHECK(scanner.next({.results = 1}, region.context)->exhausted);
}

TEST_CASE("markers go only when all files take part, and an unflushed put then comes back") {
  TestRegion region;
  for (const char* row : {"a", "r"}) {
    region.put(row, "f:q", 1, "v");
    region.flush();
  }
  region.mark("r", "f:q", 5, CellType::delete_column);
  region.flush();
  CHECK(region.compact(1, 2) == DroppedCells{.deleted = 1});
  region.put("r", "f:q", 3, "hidden");
  CHECK(region.read() == "a/f:q@1=v");
  CHECK(region.major_compact() == DroppedCells{.markers = 1});
  CHECK(region.read() == "a/f:q@1=v | r/f:q@3=hidden");
  CHECK(region.store().files().front().info().stamp.major);
}

TEST_CASE("time.to.purge.deletes keeps young markers through a major compaction") {
  TestRegion region({{.name = "f"}}, {{"hbase.hstore.time.to.purge.deletes", "1000"}});
  region.mark("r", "f:q", region.now, CellType::delete_column);
  region.flush();
  region.now += 1000;
  CHECK(region.major_compact().total() == 0);
  region.now += 1;
  CHECK(region.major_compact() == DroppedCells{.markers = 1});
}

TEST_CASE("KEEP_DELETED_CELLS lets a read of the past see under a marker, even after a major compaction") {
  TestRegion region({{.name = "f", .keep_deleted_cells = KeepDeletedCells::yes}});
  region.put("r", "f:q", 3, "v");
  region.mark("r", "f:q", 5, CellType::delete_column);
  region.mark("s", "f:q", 2, CellType::delete_column);
  region.flush();
  CHECK(region.major_compact() == DroppedCells{.markers = 1});
  CHECK(region.read().empty());
  CHECK(region.read({.time_range = {0, 5}}) == "r/f:q@3=v");
}

TEST_CASE("MIN_VERSIONS outlive the family's TTL, but not a cell's own") {
  TestRegion region({{.name = "f", .versions = 5, .min_versions = 1, .ttl_seconds = 10}});
  region.put("a", "f:q", 1, "older");
  region.put("a", "f:q", 2, "old");
  region.write("b", {{"f", "q", region.now, CellType::put, "brief", 500}});
  region.now += 500;
  CHECK(region.read({.versions = 5}) == "a/f:q@2=old | b/f:q@1000000=brief");
  region.now += 1;
  CHECK(region.read({.versions = 5}) == "a/f:q@2=old");
  CHECK(region.flush() == DroppedCells{.expired = 2});
}

TEST_CASE("a frozen memstore serves reads and counts as unflushed until its file is committed") {
  TestRegion region;
  for (std::int64_t row = 0; row < 600; ++row) region.put(numbered_row(row), "f:q", 1, Bytes(1000, 'v'));
  Store& store = region.store();
  store.freeze();
  Rewrite flush = Rewrite::flush(store, ++region.sequence_id, region.options());
  const RewriteStep first = *flush.step();
  CHECK(first.cells_written == 255);
  region.put("z", "f:q", 1, "");
  CHECK(region.results().size() == 601);
  CHECK(store.lowest_unflushed_sequence_id() == 1);

  Rewrite copy = flush;
  store.commit_flush(region.run(flush).front());
  CHECK(region.run(copy).front().bytes().to_bytes() == store.files().front().bytes().to_bytes());
  CHECK(store.max_file_sequence_id() == 601);
  CHECK(store.lowest_unflushed_sequence_id() == 602);
  CHECK(store.heap_size() == cell_heap_size(23));
}

TEST_CASE("a date-tiered compaction writes a file for each window that has cells") {
  TestRegion region({{.name = "f", .versions = 9}});
  for (const Timestamp timestamp : {5, 10, 19, 40}) region.put("r", "f:q", timestamp, "");
  region.flush();
  Rewrite compaction = Rewrite::compaction(region.store(), {region.store().files(), true, {10, 20, 30}}, {});
  const RewriteStep step = *compaction.step();
  region.store().commit_compaction(region.store().files(), region.run(compaction));
  std::vector<Timestamp> newest;
  for (const StoreFile& file : region.store().files()) newest.push_back(file.info().max_timestamp);
  CHECK(newest == std::vector<Timestamp>{5, 19, 40});
  CHECK(step.bytes_written == region.store().file_size());
  CHECK(step.disk_reads.size() == 1);
}

}  // namespace regionlab::store
