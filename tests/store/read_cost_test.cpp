// What reads cost: the files that they skip, the blocks that they ask for, and what the block cache keeps.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/store/test_region.h"

namespace regionlab::store {
namespace {

// Four files of 5,000 rows each. Every file spans the whole range, and only even rows exist.
TestRegion interleaved_files(BloomType bloom) {
  TestRegion region({{.name = "f", .bloom = bloom}});
  for (std::int64_t file = 0; file < 4; ++file) {
    for (std::int64_t row = 0; row < 5000; ++row)
      region.put(numbered_row(row * 8 + file * 2), "f:q", 1, Bytes(100, 'v'));
    region.flush();
  }
  return region;
}

ReadCost cost_of_1000(TestRegion& region, const auto& scan_at) {
  ReadCost cost;
  for (std::int64_t read = 0; read < 1000; ++read) {
    region.results(scan_at(100 + read * 38));
    cost += region.context.report.cost;
  }
  return cost;
}

// Of the files, newest first.
std::vector<FileUse> uses(TestRegion& region, Scan scan) {
  scan.explain = true;
  region.results(scan);
  std::vector<FileUse> found;
  for (const FileVisit& visit : region.context.report.visits) {
    if (!visit.file.empty()) found.push_back(visit.use);
  }
  return found;
}

}  // namespace

using enum FileUse;

TEST_CASE("a ROW Bloom filter spares gets, but not scans, as measured on HBase") {
  const auto present = [](std::int64_t row) { return Scan::of_row(numbered_row(row)); };
  const auto missing = [](std::int64_t row) { return Scan::of_row(numbered_row(row + 1)); };
  const auto gap = [](std::int64_t row) { return Scan{numbered_row(row + 1), numbered_row(row + 1) + "z"}; };
  const auto about = [](double blocks) { return doctest::Approx(blocks).epsilon(0.015); };

  TestRegion with = interleaved_files(BloomType::row);
  CHECK(cost_of_1000(with, missing).data_blocks <= 20);
  CHECK(cost_of_1000(with, missing).bloom_blocks == 4000);
  CHECK(cost_of_1000(with, present).data_blocks == about(1009));
  CHECK(cost_of_1000(with, gap).data_blocks == about(4000));
  CHECK(cost_of_1000(with, gap).bloom_blocks == 0);

  TestRegion without = interleaved_files(BloomType::none);
  CHECK(cost_of_1000(without, missing).data_blocks == about(4000));
  CHECK(cost_of_1000(without, present).data_blocks == about(4000));
}

TEST_CASE("files are skipped by time range, expiry, key range and Bloom filter") {
  TestRegion region({{.name = "f", .ttl_seconds = 100}});
  const auto flush_rows = [&](std::initializer_list<const char*> rows, Timestamp timestamp) {
    for (const char* row : rows) region.put(row, "f:q", timestamp, "v");
    region.flush();
  };
  flush_rows({"m"}, 910'000);
  flush_rows({"m"}, 990'000);
  flush_rows({"a", "b"}, 960'000);
  flush_rows({"a", "z"}, 960'000);
  flush_rows({"m"}, 960'000);
  region.now += 20'000;
  Scan scan = Scan::of_row("m");
  scan.time_range.max = 980'000;
  CHECK(uses(region, scan) == std::vector{read_after_bloom_maybe, skipped_by_bloom, skipped_by_key_range,
                                          skipped_by_time_range, skipped_as_expired});
  CHECK(region.context.report.cost.files_read == 1);
}

TEST_CASE("a ROWCOL filter skips a file only for a get of one column") {
  TestRegion region({{.name = "f", .bloom = BloomType::row_column}});
  region.put("r", "f:a", 1, "v");
  region.put("r", "f:z", 1, "v");
  region.flush();
  CHECK(uses(region, TestRegion::get_of("r", {"f:m"})) == std::vector{skipped_by_bloom});
  CHECK(uses(region, TestRegion::get_of("r", {"f:m", "f:n"})) == std::vector{read});
  CHECK(uses(region, TestRegion::get_of("r")) == std::vector{read});
}

TEST_CASE("a ROWPREFIX filter also serves scans that stay within one prefix") {
  TestRegion region({{.name = "f", .bloom = BloomType::row_prefix}}, {{"RowPrefixBloomFilter.prefix_length", "3"}});
  for (const char* row : {"ann:1", "zoe:1"}) region.put(row, "f:q", 1, "v");
  region.flush();
  CHECK(uses(region, {"bob:", "bob;"}) == std::vector{skipped_by_bloom});
  CHECK(uses(region, {"ann:", "ann;"}) == std::vector{read_after_bloom_maybe});
  CHECK(uses(region, {"bob", "boc"}) == std::vector{read});
}

TEST_CASE("a fresh value spares older files, but only if the column is named") {
  TestRegion region;
  for (const Timestamp timestamp : {1, 2}) {
    region.put("r", "f:q", timestamp, "old");
    region.flush();
  }
  CHECK(uses(region, TestRegion::get_of("r", {"f:q"})) == std::vector{read_after_bloom_maybe, spared_by_lazy_seek});
  region.put("r", "f:q", 3, "fresh");
  CHECK(uses(region, TestRegion::get_of("r", {"f:q"})) == std::vector{spared_by_lazy_seek, spared_by_lazy_seek});
  CHECK(region.context.report.cost.data_blocks == 0);
  CHECK(uses(region, TestRegion::get_of("r")) == std::vector{read_after_bloom_maybe, read_after_bloom_maybe});
}

TEST_CASE("a read seeks over thousands of versions and columns that it does not want") {
  TestRegion region({{.name = "f", .versions = 5000}});
  for (std::int64_t number = 0; number < 3000; ++number) {
    region.put("deep", "f:q", number, "v");
    region.put("same", "f:q", 1, "v");
    region.put("wide", "f:" + numbered_row(number), 1, "v");
  }
  for (int round = 0; round < 2; ++round) {
    CHECK(region.read(Scan::of_row("deep")) == "deep/f:q@2999=v");
    CHECK(region.context.report.cost.cells_read == 2);
    CHECK(region.read(Scan::of_row("same")) == "same/f:q@1=v");
    CHECK(region.context.report.cost.cells_read <= 2);
    CHECK(region.read({.reversed = true, .columns = {{"f", "row0002500"}}}) == "wide/f:row0002500@1=v");
    CHECK(region.context.report.cost.cells_read <= 5);
    region.flush();
  }
}

TEST_CASE("a row that was deleted a thousand times is still quick to read") {
  TestRegion region;
  for (Timestamp timestamp = 0; timestamp < 3000; timestamp += 3) {
    region.mark("r", "f:", timestamp, CellType::delete_family);
    region.mark("r", "f:q", timestamp + 1, CellType::delete_column);
    region.put("r", "f:p", timestamp + 2, "v");
  }
  CHECK(region.read() == "r/f:p@2999=v");
  CHECK(region.context.report.cost.cells_read == 6);
}

TEST_CASE("a block comes from disk once, unless the scan asks not to cache it") {
  TestRegion region;
  region.put("r", "f:q", 1, "v");
  region.flush();
  const auto disk_reads = [&](const Scan& scan) {
    region.results(scan);
    return region.context.disk_reads.size();
  };
  CHECK(disk_reads({.cache_blocks = false}) == 1);
  CHECK(disk_reads({}) == 1);
  CHECK(region.context.disk_reads.front().origin == region.store().files().front().origin());
  CHECK(disk_reads({}) == 0);
  region.cache.evict_file(region.store().files().front().cache_id());
  CHECK(region.cache.size() == 0);
  CHECK(disk_reads(Scan::of_row("r")) == 2);
}

TEST_CASE("one long scan cannot push out blocks that were read twice, or those of an IN_MEMORY family") {
  BlockCache cache(100'000);
  for (std::uint32_t block = 0; block < 20; ++block) {
    cache.insert({1, block}, 1000, false);
    cache.touch({1, block});
    cache.insert({2, block}, 1000, true);
  }
  const BlockCache before = cache;
  for (std::uint32_t block = 0; block < 1000; ++block) cache.insert({3, block}, 1000, false);

  CHECK(cache.size(CachePriority::multi) == 20'000);
  CHECK(cache.size(CachePriority::memory) == 20'000);
  CHECK(cache.size() >= 95'000);
  CHECK(cache.size() <= 99'000);
  CHECK(cache.touch({3, 999}));
  CHECK(!cache.touch({3, 0}));
  CHECK(before.block_count() == 40);

  cache.set_capacity(0);
  CHECK(cache.block_count() == 0);
}

}  // namespace regionlab::store
