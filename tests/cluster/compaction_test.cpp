#include <doctest/doctest.h>

#include "engine/server/region.h"
#include "tests/support/events.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

Duration major_compaction_time(const std::string& lower_bound) {
  Lab lab({.settings = {{"hbase.hstore.compaction.throughput.lower.bound", lower_bound}}});
  lab.run("create 't', 'f'; 2.times { |r| 40.times { |n| put 't', \"#{r}-#{n}\", 'f:q', 'x' * 104857 }; flush 't' }");
  lab.run("major_compact 't'; sleep 30");
  return *table_events(lab.journal, "compaction_finished", "t").at(0)->find<Duration>("took");
}

TEST_CASE("a compaction keeps to its throughput limit") {
  CHECK(major_compaction_time("1MB").seconds() == doctest::Approx(8).epsilon(0.05));
  CHECK(major_compaction_time("4MB").seconds() == doctest::Approx(2).epsilon(0.05));
}

TEST_CASE("a periodic major comes within its jitter, and drops the markers") {
  Lab lab({.profile = Profile::classroom, .settings = {{"hbase.hregion.majorcompaction", "10min"}}});
  lab.run("create 't', 'f'; put 't', 'r', 'f:q', 'v'; flush 't'; deleteall 't', 'r'; flush 't'; sleep 290");
  CHECK(table_events(lab.journal, "compaction_started", "t").empty());
  lab.run("sleep 640");
  CHECK(reasons(table_events(lab.journal, "compaction_started", "t")) == "select_periodic_major");
  CHECK(lab.run("scan 't', {RAW => true}").contains("0 row(s)"));
}

TEST_CASE("a file whose cells have all expired goes unread") {
  Lab lab;
  lab.run("create 't', {NAME => 'f', TTL => 60}; put 't', 'old', 'f:q', 'v'; flush 't'; sleep 61");
  lab.run("put 't', 'new', 'f:q', 'v'; flush 't'; compact 't'; sleep 1");
  CHECK(table_events(lab.journal, "expired_files_removed", "t").size() == 1);
  CHECK(table_events(lab.journal, "compaction_started", "t").empty());
  CHECK(lab.run("store_files 't'").contains("1 file(s)"));
}

TEST_CASE("the inputs of a compaction stay out of a region that reopens before they are archived") {
  Lab lab({.profile = Profile::classroom, .settings = {{"hbase.hfile.compaction.discharger.interval", "1h"}}});
  lab.run("create 't', 'f'; 3.times { |n| put 't', n, 'f:q', 'v'; flush 't' }; major_compact 't'; sleep 1");
  lab.run("crash server_of('t', '0'); sleep 20");
  CHECK(lab.run("store_files 't'").contains("1 file(s)"));
  CHECK(lab.run("count 't'").contains("3 row(s)"));
}

TEST_CASE("locality falls with a move and returns with a major compaction") {
  Lab lab({.shape = {.servers = 5}});
  lab.run("create 't', 'f'; put 't', 'r', 'f:q', 'v'; flush 't'");
  const auto hosted = [&] { return hosted_regions(lab.world).back(); };
  const auto locality = [&] {
    return hosted().region->locality(lab.world.files(), datanode_beside(hosted().server.node));
  };
  CHECK(locality() == 1);

  const dfs::File& file = *lab.world.files().find(hosted().region->stores.stores()[0].files()[0].origin());
  CHECK(file.replicas.size() == 3);
  NodeId stranger;
  for (const NodeId server : lab.world.nodes(Role::server)) {
    if (!file.has_replica_on(datanode_beside(server))) stranger = server;
  }
  lab.run("move '" + hosted().region->info().encoded_name() + "', '" + name_of(stranger) + "'");
  CHECK(locality() == 0);
  lab.run("major_compact 't'; sleep 1");
  CHECK(locality() == 1);
}

}  // namespace
}  // namespace regionlab::test
