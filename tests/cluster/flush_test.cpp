#include <doctest/doctest.h>

#include "engine/dfs/layout.h"
#include "tests/support/events.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

constexpr ClusterShape kOneServer{.servers = 1};

std::string flush_reasons(const Lab& lab, std::string_view table) {
  return reasons(table_events(lab.journal, "flush_started", table));
}

TEST_CASE("a region flushes when its heap size passes the flush size, and says so") {
  Lab lab;
  lab.run("create 't', 'f', MEMSTORE_FLUSHSIZE => 1048576");
  // Each cell is 133 bytes of data and 208 of heap, and 5,042 of them are the first to pass 1 MB.
  lab.run("put_batch 't', (1..5041).map { |n| ['row%07d' % n, 'f:qq', 'x' * 100] }; sleep 1");
  CHECK(flush_reasons(lab, "t").empty());
  lab.run("put 't', 'row9999999', 'f:qq', 'x' * 100; sleep 1");
  REQUIRE(flush_reasons(lab, "t") == "flush_region_size");
  CHECK(size_field(table_events(lab.journal, "flush_started", "t").front(), "memstore") == 5042 * 208);
}

TEST_CASE("a small family sits out its region's flush") {
  Lab lab({.settings = {{"hbase.hregion.percolumnfamilyflush.size.lower.bound.min", "64KB"}}});
  lab.run("create 't', 'big', 'small', MEMSTORE_FLUSHSIZE => 1048576; put 't', 'r', 'small:q', 'v'");
  lab.run("11.times { |n| put 't', n, 'big:q', 'x' * 100000 }; sleep 1");
  const std::string files = lab.run("store_files 't'");
  CHECK(files.contains("big"));
  CHECK(files.contains("1 file(s)"));
}

TEST_CASE("an edit is flushed after an hour, within five more minutes") {
  Lab lab;
  lab.run("balance_switch false; create 't', 'f'; put 't', 'r', 'f:q', 'v'; sleep '59min'");
  CHECK(flush_reasons(lab, "t").empty());
  lab.run("sleep '7min'");
  CHECK(flush_reasons(lab, "t") == "flush_periodic");
}

TEST_CASE("at the low mark the largest region is flushed, however small") {
  Lab lab({.shape = kOneServer, .settings = {{"regionlab.server.heap.size", "10MB"}}});
  lab.run("create 'large', 'f'; create 'little', 'f'");
  lab.run(
      "25.times { |n| put 'large', n, 'f:q', 'x' * 100000 }; 15.times { |n| put 'little', n, 'f:q', 'x' * 100000 }");
  lab.run_for(1_s);
  CHECK(flush_reasons(lab, "large") == "flush_memory_pressure");
  CHECK(flush_reasons(lab, "little").empty());
}

TEST_CASE("at the high mark writes wait, and meet no error") {
  Lab lab({.shape = kOneServer,
           .settings = {{"regionlab.server.heap.size", "10MB"}, {"hbase.client.retries.number", "0"}}});
  lab.run("create 't', 'f'; slow_disk 'rs1', 100; 60.times { |n| put 't', n, 'f:q', 'x' * 100000 }");
  CHECK(lab.count("writes_blocked") == 1);
  CHECK(lab.count("writes_unblocked") == 1);
  CHECK(lab.run("count 't'").contains("60 row(s)"));
}

TEST_CASE("one forgotten edit pins a WAL file until too many have gathered") {
  Lab lab({.shape = kOneServer,
           .settings = {{"hbase.regionserver.hlog.blocksize", "200KB"}, {"hbase.regionserver.maxlogs", "4"}}});
  lab.run("create 'quiet', 'f'; create 'busy', 'f'; put 'quiet', 'r', 'f:q', 'v'");
  lab.run("4.times { |n| put 'busy', n, 'f:q', 'x' * 110000 }; sleep 1");
  CHECK(lab.world.files().list(dfs::kOldWalsDirectory).empty());
  CHECK(flush_reasons(lab, "quiet").empty());

  lab.run("put 'busy', 5, 'f:q', 'x' * 110000; sleep 1");
  CHECK(flush_reasons(lab, "quiet") == "flush_too_many_wals");
  lab.run("wal_roll 'rs1'; sleep 1");
  CHECK(lab.world.files().list(dfs::kOldWalsDirectory).size() >= 5);
}

TEST_CASE("flushing a table asks for no compaction, but the checker finds the files") {
  Lab lab;
  lab.run("balance_switch false; create 't', 'f'; 4.times { |n| put 't', n, 'f:q', 'v'; flush 't' }; sleep '1h'");
  CHECK(lab.run("store_files 't'").contains("4 file(s)"));
  lab.run("sleep '2h'");
  CHECK(lab.run("store_files 't'").contains("1 file(s)"));
  CHECK(reasons(table_events(lab.journal, "compaction_requested", "t")) == "compact_by_checker");
}

}  // namespace
}  // namespace regionlab::test
