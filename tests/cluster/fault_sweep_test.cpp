// Breaks the cluster after every single event of an operation, each time in a copy of the world, while a client writes.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "lab/journal/catalog.h"
#include "lab/world/intervene.h"
#include "tests/sanitized.h"
#include "tests/support/health.h"

namespace regionlab {
namespace {

using test::Lab;
using namespace intervention;

struct Fault {
  std::string name;
  std::vector<Intervention> now;
  std::vector<Intervention> ten_seconds_later;
};

std::vector<Fault> crashes() {
  return {{"the master crashes", {Crash{"master1"}}},
          {"rs1 crashes", {Crash{"rs1"}}},
          {"rs2 crashes", {Crash{"rs2"}}},
          {"rs3 restarts", {Restart{"rs3"}}},
          {"the master crashes with rs2", {Crash{"master1"}, Crash{"rs2"}}}};
}

std::vector<Fault> worse_faults() {
  return {{"the master sleeps through its session", {Pause{"master1", 12_s}}},
          {"the master is cut off", {Isolate{"master1"}}, {Heal{}}},
          {"rs2 sleeps through its session", {Pause{"rs2", 12_s}}},
          {"everything crashes",
           {Crash{"master1"}, Crash{"master2"}, Crash{"rs1"}, Crash{"rs2"}, Crash{"rs3"}, Crash{"rs4"}, Crash{"zk1"}},
           {Restart{"zk1"}, Restart{"master1"}, Restart{"rs1"}, Restart{"rs2"}}}};
}

constexpr int kRowsBefore = 20;
constexpr int kRowsMeanwhile = 40;

// Table t has a flushed and an unflushed row for each of ten digits. Meta is on rs1, and both regions of t are on rs2.
Lab prepared_lab() {
  Lab lab({.profile = Profile::classroom,
           .shape = {.servers = 4, .masters = 2},
           .settings = {{"hbase.balancer.period", "1h"}, {"hbase.client.retries.number", "100"}}});
  lab.run(R"(
    create 't', 'f', SPLITS => ['5']
    10.times { |n| put 't', "#{n}-flushed", 'f:q', 'v' }
    flush 't'
    low = locate_region('t', '0').getRegion.getEncodedName
    high = locate_region('t', '9').getRegion.getEncodedName
    move '1588230740', 'rs1'
    move low, 'rs2'
    move high, 'rs2'
    10.times { |n| put 't', "#{n}-logged", 'f:q', 'v' })");
  return lab;
}

struct Sweep {
  std::string before;     // sets the scene
  std::string operation;  // is interrupted
  // Shell lines, and what they print if the operation reported success.
  std::string probe, outcome;
  std::string excuse;  // the one error that the operation may end with
  bool with_writer = true;
};

void survive(Lab lab, NodeId writer, const Sweep& sweep, const Fault& fault) {
  for (const Intervention& act : fault.now) intervene(lab.world, lab.journal, act);
  if (!fault.ten_seconds_later.empty()) lab.run_for(10_s);
  for (const Intervention& act : fault.ten_seconds_later) intervene(lab.world, lab.journal, act);
  test::run_until_calm(lab);
  test::require_regions_to_tile(lab.world);

  const std::string said = lab.finish();
  if (said.contains("ERROR")) {
    REQUIRE_MESSAGE((!sweep.excuse.empty() && said.contains(sweep.excuse)), said);
  } else {
    const std::string seen = lab.run(sweep.probe);
    REQUIRE_MESSAGE(seen.contains(sweep.outcome), seen);
  }
  const std::string report = lab.run("hbck");
  REQUIRE_MESSAGE(report.contains("Status: OK"), report);
  if (!sweep.with_writer) return;
  REQUIRE_FALSE(lab.world.process<shell::Session>(writer).last_error());
  REQUIRE(lab.run("count 't'") == fmt::format("{} row(s)\n", kRowsBefore + kRowsMeanwhile));
}

void run_sweep(const Sweep& sweep) {
  Lab lab = prepared_lab();
  lab.run(sweep.before);
  const NodeId writer = shell::add_session(lab.world);
  if (sweep.with_writer) {
    lab.world.post(writer, shell::ShellInput{fmt::format(
                               R"({}.times {{ |n| put 't', "#{{n % 10}}-new-#{{n}}", 'f:q', 'v'; sleep 0.03 }})",
                               kRowsMeanwhile)});
  }
  lab.start(sweep.operation);

  unsigned points = 0;
  for (std::size_t events = lab.journal.events().size(); points == 0 || !test::is_calm(lab.world);) {
    lab.world.step(lab.journal);
    if (std::exchange(events, lab.journal.events().size()) == lab.journal.events().size()) continue;
    const Event& event = lab.journal.events().back();
    if (event.kind == "client_retrying") continue;
    if (++points % test::share(1, 5) != 0) continue;
    std::vector<Fault> faults = crashes();
    if (role_of(event.node) == Role::master) std::ranges::move(worse_faults(), std::back_inserter(faults));
    for (const Fault& fault : faults) {
      INFO(fault.name, " after event ", event.id, ": ", describe(event, Language::en));
      survive(lab, writer, sweep, fault);
    }
  }
  CHECK(points >= 10);
}

}  // namespace

TEST_CASE("a create finishes whatever breaks at whichever step") {
  run_sweep({.operation = "create 'u', 'f', SPLITS => ['m']", .probe = "get_splits 'u'", .outcome = "splits = 2\nm\n"});
}

TEST_CASE("a split leaves no hole, overlap or lost write whatever breaks at whichever step") {
  run_sweep({.operation = "split 't', '3'", .probe = "get_splits 't'", .outcome = "\n3\n5\n", .excuse = "is not OPEN"});
}

TEST_CASE("a merge leaves no hole, overlap or lost write whatever breaks at whichever step") {
  run_sweep({.operation = "merge_region low, high",
             .probe = "get_splits 't'",
             .outcome = "splits = 1\n",
             .excuse = "NOT online"});
}

TEST_CASE("a move loses nothing whatever breaks at whichever step") { run_sweep({.operation = "move low, 'rs3'"}); }

TEST_CASE("a move of meta loses nothing whatever breaks at whichever step") {
  run_sweep({.operation = "move '1588230740', 'rs2'"});
}

TEST_CASE("a snapshot holds all that was written before it whatever breaks at whichever step") {
  run_sweep({.operation = "snapshot 't', 's'",
             .probe = "clone_snapshot 's', 'copy'\n scan 'copy', FILTER => \"RowFilter(!=, 'substring:new')\"",
             .outcome = "\n20 row(s)\n"});
}

TEST_CASE("a recovery loses nothing whatever else breaks at whichever step") {
  run_sweep({.operation = "crash 'rs2'\n expire_session 'rs2'"});
}

TEST_CASE("the recovery of meta's server loses nothing whatever else breaks at whichever step") {
  run_sweep({.before = "move low, 'rs1'", .operation = "crash 'rs1'\n expire_session 'rs1'"});
}

TEST_CASE("an alteration reaches every region whatever breaks at whichever step") {
  run_sweep(
      {.operation = "alter 't', 'g'", .probe = "put 't', '0-logged', 'g:q', 'v'\n put 't', '9-logged', 'g:q', 'v'"});
}

TEST_CASE("a disabled table has all its rows in files whatever breaks at whichever step") {
  run_sweep({.operation = "disable 't'",
             .probe = "snapshot 't', 's'\n clone_snapshot 's', 'copy'\n count 'copy'",
             .outcome = "20 row(s)",
             .with_writer = false});
}

TEST_CASE("a restore brings back just the snapshot whatever breaks at whichever step") {
  run_sweep({.before = "snapshot 't', 's'\n put 't', 'later', 'f:q', 'v'\n split 't', '3'\n disable 't'",
             .operation = "restore_snapshot 's'",
             .probe = "enable 't'\n count 't'\n get_splits 't'",
             .outcome = "20 row(s)\nTotal number of splits = 2\n",
             .with_writer = false});
}

TEST_CASE("a truncation and a drop finish whatever breaks at whichever step") {
  run_sweep({.before = "create 'u', 'f'\n disable 'u'\n disable 't'",
             .operation = "drop 'u'\n truncate_preserve 't'",
             .probe = "count 't'\n list",
             .outcome = "0 row(s)\nTABLE\nt\n1 row(s)",
             .with_writer = false});
}

}  // namespace regionlab
