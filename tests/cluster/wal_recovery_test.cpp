#include <doctest/doctest.h>

#include "engine/server/region_server.h"
#include "lab/world/intervene.h"
#include "tests/support/events.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

// Forty rows in two families, half of them flushed.
Lab half_flushed_table() {
  Lab lab({.profile = Profile::classroom, .shape = {.servers = 4}});
  lab.run("create 't', 'a', 'b'; def fill(rows); rows.each { |n| put_row 't', n, {'a:q' => n, 'b:q' => n} }; end");
  lab.run("fill(1..20); flush 't'; fill(21..40)");
  return lab;
}

std::string owner_of_table(Lab& lab) {
  const std::string name = lab.run("puts server_of('t', '1')");
  return name.substr(0, name.find('\n'));
}

void check_nothing_is_lost(Lab& lab, const std::string& rows_before) {
  lab.run_for(40_s);
  CHECK(lab.run("scan 't'") == rows_before);
}

// Calls `strike` on a copy of the lab after each step that a region server takes, until `event` has come.
int at_every_step_until(Lab& lab, std::string_view event, auto&& strike) {
  const std::size_t before = table_events(lab.journal, event, "t").size();
  int strikes = 0;
  while (table_events(lab.journal, event, "t").size() == before) {
    lab.world.step(lab.journal);
    const NodeId actor = lab.world.kernel().self();
    if (role_of(actor) != Role::server || !lab.world.kernel().is_up(actor)) continue;
    Lab branch = lab;
    strike(branch, name_of(actor));
    ++strikes;
  }
  return strikes;
}

TEST_CASE("a crash at any step of a flush loses nothing") {
  Lab lab = half_flushed_table();
  const std::string rows = lab.run("scan 't'");
  lab.start("flush 't'");
  const int strikes = at_every_step_until(lab, "flush_finished", [&](Lab& branch, const std::string& server) {
    intervene(branch.world, branch.journal, intervention::Crash{server});
    branch.finish();
    check_nothing_is_lost(branch, rows);
  });
  CHECK(strikes > 20);
}

TEST_CASE("a second crash at any step of a recovery loses nothing") {
  Lab lab = half_flushed_table();
  const std::string rows = lab.run("scan 't'");
  lab.run("expire_session '" + owner_of_table(lab) + "'; crash '" + owner_of_table(lab) + "'");
  const int strikes = at_every_step_until(lab, "region_opened", [&](Lab& branch, const std::string& server) {
    intervene(branch.world, branch.journal, intervention::Crash{server});
    check_nothing_is_lost(branch, rows);
  });
  CHECK(strikes > 50);
}

TEST_CASE("the replay skips, store by store, what files already hold") {
  Lab lab = half_flushed_table();
  lab.run("flush 't', 'a'; crash server_of('t', '1'); sleep 30");
  const Event* replay = table_events(lab.journal, "wal_replay_finished", "t").at(0);
  CHECK(count_field(replay, "edits") == 20);
  CHECK(count_field(replay, "skipped") >= 20);
}

TEST_CASE("a log that ends in mid-record is recovered up to there, but a corrupt one stops the recovery") {
  Lab lab = half_flushed_table();
  const NodeId owner = *parse_node(owner_of_table(lab));
  const server::WalFile log = lab.world.process<server::RegionServer>(owner).state().wal.current_file();
  lab.run("crash '" + name_of(owner) + "'");
  Bytes bytes = lab.world.files().find(log.id)->bytes.to_bytes();

  SUBCASE("torn") {
    bytes.resize(bytes.size() - 5);
    lab.world.files().close(log.id, SharedBytes(bytes), lab.world.clock());
    CHECK(lab.run("sleep 30; count 't'").contains("39 row(s)"));
    CHECK(lab.count("wal_tail_torn") == 1);
  }
  SUBCASE("corrupt") {
    bytes[bytes.size() / 2] ^= 1;
    lab.world.files().close(log.id, SharedBytes(bytes), lab.world.clock());
    lab.run_for(30_s);
    CHECK(lab.count("wal_corrupt") > 0);
    CHECK(lab.count("wal_tail_torn") == 0);
    CHECK(table_events(lab.journal, "wal_replay_started", "t").empty());
  }
}

}  // namespace
}  // namespace regionlab::test
