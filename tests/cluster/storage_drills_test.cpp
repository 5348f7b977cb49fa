// What a real HBase 2.6.4 did when loaded in these ways. A "1 KB row" has the key row0000000 upwards and one cell f:q
// of 1,000 bytes.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/server/region.h"
#include "tests/support/events.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

constexpr std::string_view kNoSplits = "SPLIT_ENABLED => false";

void put_1k_rows(Lab& lab, int first, int count) {
  lab.run(
      fmt::format("put_batch 't', ({}...{}).map {{ |n| ['row%07d' % n, 'f:q', 'x' * 1000] }}", first, first + count));
}

std::vector<const server::Region*> regions(const Lab& lab) {
  std::vector<const server::Region*> found;
  for (const HostedRegion& hosted : hosted_regions(lab.world)) {
    if (hosted.region->info().table == "t") found.push_back(hosted.region);
  }
  return found;
}

std::string file_counts_over_30_flushes(Lab& lab) {
  lab.run(fmt::format("create 't', 'f', {}, MEMSTORE_FLUSHSIZE => '128MB'", kNoSplits));
  std::string counts;
  for (int round = 0; round < 30; ++round) {
    put_1k_rows(lab, round * 1000, 1000);
    lab.run(fmt::format("flush '{}'; sleep 5", regions(lab).front()->info().encoded_name()));
    counts += std::to_string(regions(lab).front()->file_count());
  }
  return counts;
}

TEST_CASE("under the minimum size, every third file compacts them all") {
  Lab lab;
  CHECK(file_counts_over_30_flushes(lab) == "121212121212121212121212121212");
  CHECK(table_events(lab.journal, "compaction_finished", "t").size() == 14);
}

TEST_CASE("with the ratio in force, compactions skip the large files") {
  Lab lab({.settings = {{"hbase.hstore.compaction.min.size", "1"}}});
  CHECK(file_counts_over_30_flushes(lab) == "121231232312323423431232342343");
  std::vector<std::int64_t> flushes_worth;
  for (const Event* event : table_events(lab.journal, "compaction_finished", "t")) {
    flushes_worth.push_back(count_field(event, "cells") / 1000);
    const bool all_files = flushes_worth.size() <= 2 || flushes_worth.back() > 6;
    CHECK(event->find<Reason>("kind")->name == (all_files ? "minor_of_all_files" : "minor"));
  }
  CHECK(flushes_worth == std::vector<std::int64_t>{3, 6, 3, 11, 3, 6, 3, 21, 3, 6, 3});
}

const std::map<std::string, std::string> kSmallRegions = {{"hbase.hregion.memstore.flush.size", "1MB"},
                                                          {"hbase.hregion.max.filesize", "8MB"},
                                                          {"hbase.hregion.max.filesize.jitter", "0"}};

TEST_CASE("paced sequential writes split in the same rounds and at the same rows") {
  auto settings = kSmallRegions;
  settings["hbase.hfile.compaction.discharger.interval"] = "1000";
  Lab lab({.settings = settings});
  lab.run("create 't', 'f'");
  std::vector<int> rounds;
  for (int round = 1; round <= 24; ++round) {
    const std::size_t before = regions(lab).size();
    put_1k_rows(lab, (round - 1) * 1000, 1000);
    lab.run_for(10_s);
    if (regions(lab).size() > before) rounds.push_back(round);
  }
  CHECK(rounds == std::vector{3, 9, 12, 16, 19, 23});
  std::string rows;  // index keys, so row 7,360 has lost its last digit
  for (const server::Region* region : regions(lab)) rows += region->info().end_key + " ";
  CHECK(rows == "row0000512 row0003776 row000736 row0010688 row0014336 row0017664  ");
  for (const Event* opened : table_events(lab.journal, "region_opened", "t")) {
    CHECK(opened->node == table_events(lab.journal, "region_opened", "t").front()->node);
  }
}

TEST_CASE("a daughter cannot split until its old references are archived") {
  Lab lab({.settings = kSmallRegions});
  lab.run("create 't', 'f'");
  for (int round = 0; round < 30; ++round) {
    put_1k_rows(lab, round * 1000, 1000);
    lab.run_for(800_ms);
  }
  CHECK(regions(lab).size() == 2);
  lab.run_for(2_min);
  put_1k_rows(lab, 30'000, 1000);
  lab.run_for(10_s);
  CHECK(regions(lab).size() > 2);
}

TEST_CASE("a region of one huge row does not split") {
  Lab lab({.settings = kSmallRegions});
  lab.run("create 't', 'f'; 60.times { |n| put 't', 'only', \"f:#{n}\", 'x' * 100000; sleep 0.1 }");
  lab.try_run("split 't'");
  lab.run_for(10_s);
  CHECK(regions(lab).size() == 1);
}

// Single puts of 10,000 bytes at 100 a second, until one is refused. Returns its number.
int first_refused_put(Lab& lab, int from, int limit) {
  for (int put = from; put <= limit; ++put) {
    const std::string said = lab.try_run(fmt::format("put 't', 'row{:07}', 'f:q', 'x' * 10000; sleep 0.009", put));
    if (said.empty()) continue;
    CHECK(said.contains("RegionTooBusyException: Over memstore limit=4.0 M"));
    return put;
  }
  return 0;
}

TEST_CASE("with compactions off, the eighteenth flush is held and then writes are refused") {
  Lab lab({.settings = {{"hbase.hregion.memstore.flush.size", "1MB"},
                        {"hbase.hstore.blockingWaitTime", "10000"},
                        {"hbase.client.retries.number", "0"}}});
  lab.run(fmt::format("create 't', 'f', {}; compaction_switch false", kNoSplits));
  CHECK(first_refused_put(lab, 1, 3000) == 2185);
  CHECK(regions(lab).front()->file_count() == 17);
  CHECK(lab.run("get 't', 'row0000001', {COLUMN => 'f:nothing'}").contains("0 row(s)"));

  lab.run_for(8_s);
  CHECK(regions(lab).front()->file_count() == 18);
  CHECK(size_field(table_events(lab.journal, "flush_finished", "t").back(), "size") / 100'000 == 41);
  CHECK(first_refused_put(lab, 2185, 3000) == 2185 + 416);
}

TEST_CASE("a table with compaction disabled never blocks") {
  Lab lab({.settings = {{"hbase.hregion.memstore.flush.size", "1MB"}, {"hbase.client.retries.number", "0"}}});
  lab.run(fmt::format("create 't', 'f', {}, COMPACTION_ENABLED => false", kNoSplits));
  CHECK(first_refused_put(lab, 1, 3000) == 0);
  CHECK(regions(lab).front()->file_count() == 28);
}

}  // namespace
}  // namespace regionlab::test
