#include <doctest/doctest.h>

#include "engine/dfs/layout.h"
#include "tests/support/events.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

TEST_CASE("a write survives the loss of a datanode by rolling the WAL") {
  Lab lab({.settings = {{"hbase.client.retries.number", "0"}}});
  lab.run("create 't', 'f'; put 't', 'a', 'f:q', 'v'; crash 'dn2'; put 't', 'b', 'f:q', 'v'; flush 't'");
  CHECK(reasons(lab.journal.events_of_kind("wal_rolled")).starts_with("wal_pipeline_broken"));
  CHECK(lab.run("crash 'dn1'; count 't'").contains("2 row(s)"));
  CHECK(lab.count("server_aborted") == 0);
}

TEST_CASE("without any datanode a server cannot log, and aborts") {
  Lab lab({.settings = {{"hbase.client.retries.number", "0"}}});
  lab.run("create 't', 'f'; put 't', 'a', 'f:q', 'v'; crash 'dn1'; crash 'dn2'; crash 'dn3'");
  CHECK(lab.try_run("put 't', 'b', 'f:q', 'v'").contains("DamagedWALException"));
  lab.run_for(100_ms);
  CHECK(reasons(lab.journal.events_of_kind("server_aborted")) == "abort_no_pipeline");
}

TEST_CASE("a file without a live replica cannot be read, however often it is tried") {
  Lab lab({.settings = {{"hbase.client.retries.number", "2"}}});
  lab.run("create 't', 'f'; put 't', 'a', 'f:q', 'v'; flush 't'; crash 'dn1'; crash 'dn2'; crash 'dn3'");
  CHECK(lab.try_run("get 't', 'a'").contains("BlockMissingException"));
  CHECK(lab.run("restart 'dn2'; get 't', 'a'").contains("value=v"));
}

TEST_CASE("a silent datanode is dead after ten and a half minutes, and only then are its files copied") {
  Lab lab({.shape = {.servers = 4}});
  lab.run("create 't', 'f', SPLITS => ['b', 'c', 'd']; %w[a b c d].each { |r| put 't', r, 'f:q', 'v' }; flush 't'");
  lab.run("crash 'dn1'; sleep 620");
  CHECK(lab.count("datanode_dead") == 0);
  lab.run("sleep 60");
  CHECK(lab.count("datanode_dead") == 1);
  CHECK(lab.count("replica_copied") > 0);

  const auto each_store_file = [&](auto&& check) {
    for (const dfs::FileId id : lab.world.files().files_under(dfs::table_directory("t"))) {
      const dfs::File& file = *lab.world.files().find(id);
      if (!file.replicas.empty()) check(file);
    }
  };
  each_store_file([](const dfs::File& file) {
    for (const std::size_t number : {2, 3, 4}) CHECK(file.has_replica_on(node_of(Role::datanode, number)));
  });
  lab.run("restart 'dn1'; sleep 30");
  each_store_file([](const dfs::File& file) { CHECK(file.replicas.size() == 3); });
}

}  // namespace
}  // namespace regionlab::test
