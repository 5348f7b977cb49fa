// The commands that transcripts cannot cover: the lab's own, those that ask, and the wording of mistakes.
#include <doctest/doctest.h>

#include <filesystem>

#include "base/strings.h"
#include "lab/shell/command_table.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

Lab lab_with_table() {
  Lab lab;
  lab.run("create 't', 'cf', SPLITS => ['m']; put 't', 'r1', 'cf:name', 'Ada', 1000");
  return lab;
}

TEST_CASE("every command has help in both languages, and its examples run") {
  Lab ready = lab_with_table();
  ready.run("create_namespace 'ns'; snapshot 't', 'monday'");
  const std::filesystem::path root = std::filesystem::current_path();
  std::filesystem::current_path("docs/examples");  // where the file is that import_csv's examples name
  for (const shell::CommandGroup& group : shell::command_groups()) {
    for (const shell::CommandSpec& spec : group.commands) {
      INFO(spec.names);
      CHECK(spec.help.en != spec.help.zh);
      CHECK(spec.examples.contains(split(spec.names, ' ')[0]));
      if (spec.names != "save") Lab(ready).run(spec.examples);  // a front end does that itself
    }
  }
  std::filesystem::current_path(root);
  CHECK(ready.run("help") == Contains("major_compact"));
  CHECK(ready.run("help 'dml'") == Contains("hbase> deleteall"));
  CHECK(ready.try_run("help 'scna'") == Contains("Did you mean 'scan'?"));
}

TEST_CASE("mistakes in commands are named and pointed at") {
  Lab lab = lab_with_table();
  CHECK(lab.try_run("balance") == Contains("Did you mean 'balancer'?"));
  CHECK(lab.try_run("put 't', 'r' 'cf:a', 'v'") ==
        Contains("A comma is missing between two strings.\n line 1, column 14"));
  CHECK(lab.try_run("put 't', 'r', 'fc:a', 'v'") == Contains("Did you mean 'cf'?"));
  CHECK(lab.try_run("put 't', 'r', 'fc:a', 'v'") == Contains("column 16"));
  CHECK(lab.try_run("scan 't', FILTER => \"PrefixFiltr('r')\"") == Contains("Did you mean 'PrefixFilter'?"));
  CHECK(lab.try_run("create 'u', {NAME => 'f', COMPRESSION => 'SNAPY'}") == Contains("Did you mean 'SNAPPY'?"));
  CHECK(lab.try_run("scan 'T'") ==
        Contains("Unknown table T! Did you mean 't'? Letter case counts.\n line 1, column 7"));
  CHECK(lab.try_run("grant 'ada', 'RW'") == Contains("HBase command that regionlab does not simulate"));
  CHECK(lab.run("scan 't', 'LIMT' => 1") == Contains("WARNING: scan ignores the option LIMT. Did you mean 'LIMIT'?"));
}

TEST_CASE("a filter string pasted with curly quotes works") {
  CHECK(lab_with_table().run("scan ‘t’，FILTER => “ValueFilter(=，’binary:Ada’)”") == Contains("value=Ada"));
}

TEST_CASE("disable_all and its kin ask first") {
  Lab lab;
  lab.run("%w[a1 a2 b1].each { |name| create name, 'f' }");
  CHECK(lab.run("disable_all 'a.*'") == "a1\na2\n\nDisable the above 2 tables (y/n)?\n");
  CHECK(lab.session().awaits_answer());
  CHECK(lab.run("y") == "2 tables successfully disabled\n");
  CHECK(lab.run("enable_all 'a.*'\nis_enabled 'a1'").ends_with("(y/n)?\nfalse\n"));
  CHECK(lab.run("drop_all '.*'\ny")
            .ends_with("2 tables successfully dropped\n1 tables not dropped due to an exception: b1\n"));
  CHECK(lab.run("drop_all 'x.*'") == "No tables matched the regex x.*\n");
}

TEST_CASE("explain tells which files a read skipped, and why") {
  Lab lab;
  lab.run("create 't', 'f'; compaction_switch false");
  lab.run(
      "[%w[a z], %w[m], %w[x y]].each_with_index { |rows, i| rows.each { |r| put 't', r, 'f:q', 'v', i + 1 }; flush "
      "'t' }");
  CHECK(lab.run("store_files 't'").ends_with("3 file(s)\n"));

  const std::string get = lab.run("explain get 't', 'm'");
  CHECK(get == Contains("value=v"));
  CHECK(get == Contains("skipped: its Bloom filter said no"));
  CHECK(get == Contains("read: its Bloom filter said maybe; 1 block(s), 0 from the cache"));
  CHECK(get == Contains("skipped: outside the key range"));
  CHECK(lab.run("explain get 't', 'm'") == Contains("1 block(s), 1 from the cache"));

  const std::string scan = lab.run("explain scan 't', {TIMERANGE => [2, 9], CACHE => 1}");
  CHECK(scan == Contains("skipped: outside the time range"));
  CHECK(split(scan, '\n').size() == 12);  // each file once, however many calls the scan took
}

TEST_CASE("check-and-mutate acts only on what it expected") {
  Lab lab = lab_with_table();
  CHECK(lab.run("check_and_put 't', 'seat', 'cf:by', nil, 'cf:by', 'Ada'") == "true\n");
  CHECK(lab.run("check_and_put 't', 'seat', 'cf:by', nil, 'cf:by', 'Bo'") == "false\n");
  CHECK(lab.run("p get_value('t', 'seat', 'cf:by'), get_value('t', 'seat', 'cf:at')") == "\"Ada\"\nnil\n");
  CHECK(lab.run("check_and_delete 't', 'seat', 'cf:by', 'Bo'") == "false\n");
  CHECK(lab.run("check_and_delete 't', 'seat', 'cf:by', 'Ada'; count 't'") == "true\n1 row(s)\n");
}

TEST_CASE("batches and bulk loads reach every region") {
  Lab lab = lab_with_table();
  CHECK(lab.run("put_batch 't', ('a'..'z').map { |row| [row, 'cf:a', 1] }; count 't'") == "27 row(s)\n");
  CHECK(lab.run("bulk_load 't', [['zz', 'cf:a', 1], ['aa', 'cf:a', 2]]") == "Loaded 2 cell(s) in 2 file(s).\n");
  CHECK(lab.run("deleteall 't', {ROWPREFIXFILTER => 'a', CACHE => 1}; count 't'") == "27 row(s)\n");
}

TEST_CASE("a crash loses what skipped the WAL, and nothing else") {
  Lab lab = lab_with_table();
  lab.run("put_row 't', 'r2', {'cf:a' => 1, 'cf:b' => 2}, {DURABILITY => 'SKIP_WAL'}");
  CHECK(lab.run("count 't'") == "2 row(s)\n");
  lab.run("victim = server_of('t', 'r1'); crash victim; sleep 120");
  CHECK(lab.run("count 't'; puts server_of('t', 'r1') == victim") == "1 row(s)\nfalse\n");
  CHECK(lab.run("status") == Contains("2 servers, 1 dead"));
  CHECK(lab.run("restart victim; sleep 30; status; hbck") == Contains("Status: OK"));
  CHECK(lab.try_run("crash 'rs9'") == Contains("rs9"));
}

TEST_CASE("a region is found by its encoded name, even while it is closed") {
  Lab lab = lab_with_table();
  lab.run("region = locate_region('t', 'r1').getRegion.getEncodedName");
  for (const std::string server : {"rs1", "rs3"}) {
    CHECK(lab.run("move region, '" + server + "'; puts server_of('t', 'r1')") == server + "\n");
  }
  lab.run("unassign region");
  CHECK(lab.run("list_regions 't'") == Contains("CLOSED"));
  CHECK(lab.run("assign region; count 't'") == "1 row(s)\n");
  CHECK(lab.try_run("move 'f' * 32") == Contains("UnknownRegionException"));
}

TEST_CASE("a codec that is not simulated has a stand-in, and says so") {
  Lab lab;
  CHECK(lab.run("create 't', {NAME => 'f', COMPRESSION => 'lz4'}") ==
        Contains("LZ4 is not simulated; SNAPPY stands in"));
  CHECK(lab.run("describe 't'") ==
        Contains("COMPRESSION => 'LZ4', BLOCKCACHE => 'true', BLOCKSIZE => '65536 B (64KB)'}"));
}

}  // namespace
}  // namespace regionlab::test
