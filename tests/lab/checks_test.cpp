// The checks fail when a promise is broken, and only then.
#include "engine/dfs/layout.h"
#include "engine/server/region.h"
#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

using Status = Outcome::Status;

const std::string kCrash = R"yaml(
duration: 40s
cluster: {profile: classroom}
config: {zookeeper.session.timeout: 6000}
timeline: [{at: 5s, do: "crash server_of('t', 'a')"}, {at: 35s, mark: recovered}]
)yaml";

HostedRegion region_of(const Run& run, const TableName& table) {
  const std::vector<HostedRegion> hosted = hosted_regions(run.world());
  return *std::ranges::find(hosted, table, [](const HostedRegion& one) { return one.region->info().table; });
}

TEST_CASE("SKIP_WAL really loses its unflushed rows, and the ledger says how many") {
  const Verdict verdict = passing(scenario_of(kCrash + R"yaml(
setup: create 't', 'f', {DURABILITY => 'SKIP_WAL'}
workloads: [{preload: 300, count: 200}]
expect: [lost_writes == 200, wal_edits_replayed == 0]
)yaml",
                                              {"timeline.1={at: 35s, do: count 't', shows: '^300 row'}"}));
  CHECK(check_named(verdict, "durability").detail.en ==
        "500 acknowledged writes audited; 200 lost, which their DURABILITY permits");
}

TEST_CASE("a loss is counted even if the row is written again afterwards") {
  passing(kCrash + R"yaml(
setup: create 't', 'f', {DURABILITY => 'SKIP_WAL'}
workloads:
  - {count: 50, key: "{seq}"}
  - {count: 50, key: "{seq}", during: 30s..}
expect: [lost_writes == 50]
)yaml");
}

TEST_CASE("the shell's writes are in the ledger, and a delete can be lost too") {
  passing(kCrash + R"yaml(
setup: |
  create 't', 'f', {DURABILITY => 'SKIP_WAL'}
  put 't', 'kept', 'f:q', 1
  put 't', 'returns', 'f:q', 1
  flush 't'
  put 't', 'lost', 'f:q', 1
  incr 't', 'counter', 'f:n'
  deleteall 't', 'returns'
expect: [lost_writes == 3]
)yaml");
}

TEST_CASE("a log that vanishes fails the durability check, which names the evidence") {
  const std::string yaml = kCrash + "setup: create 't', 'f'\nworkloads: [{count: 20, clients: 1, key: 'row{seq}'}]\n";
  for (const bool expected : {false, true}) {
    Run run(scenario_of(yaml + (expected ? "expect: [violates(durability)]" : "")), 9);
    run.advance_to({4_s});
    const std::string logs = dfs::wal_directory(region_of(run, "t").server);
    run.advance_to({6_s});
    for (const std::string& name : run.world().files().list(logs)) {
      if (!name.ends_with(dfs::kMetaWalSuffix)) run.edit_world().files().remove(dfs::join(logs, name));
    }
    run.finish();

    const Outcome live = run.checks().front();
    REQUIRE(live.failed());
    CHECK(run.journal().event(live.evidence).kind == "check_failed");
    CHECK(live.detail.en.starts_with("seed 9, at "));
    CHECK(live.detail.en.contains("row 'row0' of t"));
    CHECK(live.detail.en.contains("expected f:v at timestamp 17987616000"));
    CHECK(live.detail.en.ends_with("found nothing (20 such writes in all)"));
    CHECK(run.verdict().passed == expected);
  }
}

TEST_CASE("a region that is open twice fails the tiling check") {
  Run run(scenario_of("duration: 2s\nsetup: create 't', 'f'"), 1);
  const HostedRegion own = region_of(run, "t");
  const std::vector<HostedRegion> hosted = hosted_regions(run.world());
  const ServerName other =
      std::ranges::find_if(hosted, [&](const HostedRegion& one) { return one.server != own.server; })->server;
  run.edit_world().post(other.node, OpenRegion{other, UINT64_MAX, own.region->info(), own.region->stores.table()});
  run.finish();
  CHECK(check_named(run.verdict(), "tiling").detail.en.ends_with("are both open, and overlap"));
}

TEST_CASE("a read is judged by what had been acknowledged when it was sent") {
  const NodeId owner = node_of(Role::server, 1);
  const Cell old_cell{"f", "q", 100, CellType::put, "old"};
  const Cell new_cell{"f", "q", 200, CellType::put, "new"};
  Ledger ledger;
  ledger.take_up(0, {.families = {{.name = "f"}}});
  ledger.add_cell({.time = 1_s, .server = 1}, "row", old_cell, 100, false);
  ledger.add_cell({.time = 2_s, .server = 1}, "row", new_cell, 200, false);
  const auto fault = [&](const std::vector<Cell>& cells, Time sent, NodeId server) {
    return judge_read(ledger, {.row = "row", .cells = cells, .sent = sent, .server = server})
        .transform([](const ReadFault& found) { return found.kind; });
  };
  CHECK(fault({new_cell}, 3_s, owner) == std::nullopt);
  CHECK(fault({old_cell}, 1500_ms, owner) == std::nullopt);
  CHECK(fault({old_cell}, 3_s, owner) == ReadFault::Kind::wrong);
  CHECK(fault({}, 3_s, owner) == ReadFault::Kind::wrong);
  CHECK(fault({{"f", "q", 200, CellType::put, "forged"}}, 3_s, owner) == ReadFault::Kind::wrong);
  CHECK(fault({old_cell}, 3_s, node_of(Role::server, 2)) == ReadFault::Kind::stale);

  ledger.add({.time = 4_s, .server = 1}, Ledger::Kind::row_deleted, "row", 300);
  CHECK(fault({}, 5_s, owner) == std::nullopt);
  CHECK(fault({new_cell}, 5_s, owner) == ReadFault::Kind::wrong);
}

TEST_CASE("overwrites, deletes, TTL, increments and writes in doubt raise no alarm") {
  const auto scenario = scenario_of(R"yaml(
duration: 40s
cluster: {servers: 4, masters: 2, profile: classroom}
config: {zookeeper.session.timeout: 4000, hbase.rpc.timeout: 500}
setup: |
  create 'hot', 'f', {SPLITS => ['2', '5']}
  create 'brief', {NAME => 'f', TTL => 2}
  create 'late', 'f'
workloads:
  - {table: hot, rate: 150/s, key: "{random(30)}", mix: {put: 4, get: 3, scan: 1, increment: 2, delete: 1}}
  - {table: hot, rate: 50/s, key: "{random(30)}", batch: 5, config: {hbase.client.retries.number: 1}}
  - {table: brief, rate: 50/s, mix: {put: 1, get: 1}}
  - {table: late, rate: 100/s, key: "{random(9)}", timestamp: "random(4)", columns: {"f:s": "{random(2)}"}, mix: {put: 3, get: 1}}
timeline:
  - {at: 3s, do: "pause 'rs1', '7s'"}
  - {at: 12s, do: "restart 'rs1'; isolate 'rs2'; sleep 2; heal"}
  - {at: 17s, do: "power_off 'rs3'"}
  - {every: 6s, do: "begin; flush 'hot'; major_compact 'hot'; rescue; end"}
  - {at: 38s, do: "crash 'rs4'"}
expect: [lost_writes == 0, wrong_answers == 0, errors(CallTimeoutException) > 0]
)yaml");
  for (std::uint64_t seed = 1; seed <= share(5, 1); ++seed) passing(scenario, seed);
}

TEST_CASE("what an administrator throws away is not lost") {
  const Verdict verdict = passing(R"yaml(
duration: 60s
setup: |
  %w[dropped emptied restored narrowed closed].each { |t| create t, 'f', 'g'; put t, 'r', 'f:q', 1; put t, 'r', 'g:q', 1 }
  snapshot 'restored', 'before'
timeline:
  - at: 1s
    do: |
      disable 'dropped'; drop 'dropped'; create 'dropped', 'f'; get 'dropped', 'r'
      truncate 'emptied'; get 'emptied', 'r'
      put 'restored', 'r', 'f:q', 2
      disable 'restored'; restore_snapshot 'before'; enable 'restored'; get 'restored', 'r'
      clone_snapshot 'before', 'copy'; get 'copy', 'r'
      alter 'narrowed', {NAME => 'g', METHOD => 'delete'}; alter 'narrowed', 'g'
      delete 'narrowed', 'r', 'f:q'; get 'narrowed', 'r'
      disable 'closed'
expect: [lost_writes == 0, unavailable_seconds(closed) == 0]
)yaml");
  CHECK(check_named(verdict, "durability").status == Status::passed);
}

TEST_CASE("a cluster that is down at the end is audited on a healed copy") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 5s
setup: create 't', 'f'
workloads: [{count: 100}]
timeline: [{at: 2s, do: "crash 'master1'; (1..3).each { |n| crash \"rs#{n}\" }"}]
)yaml"));
  const Verdict verdict = run.verdict();
  CHECK(check_named(verdict, "durability").detail.en == "100 acknowledged writes audited, none lost");
  CHECK(verdict.notes.at(0).en.contains("a copy that was healed"));
  CHECK(metric(verdict, "unavailable_seconds") == doctest::Approx(3).epsilon(0.01));
  CHECK(hosted_regions(run.world()).empty());
}

TEST_CASE("a power loss of every replica may take SYNC_WAL's writes, but not FSYNC_WAL's") {
  const std::string yaml = R"yaml(
duration: 5s
workloads: [{rate: 100/s}]
timeline: [{at: 2s, do: "(1..3).each { |n| power_off \"rs#{n}\" }"}]
)yaml";
  passing(yaml + "setup: create 't', 'f'\nexpect: [lost_writes > 0]");
  passing(yaml + "setup: create 't', 'f', {DURABILITY => 'FSYNC_WAL'}\nexpect: [lost_writes == 0]");
}

TEST_CASE("a check that saw nothing does not claim to have passed") {
  for (const Outcome& check : passing("duration: 1s").checks) CHECK(check.status == Status::untested);
}

}  // namespace
}  // namespace regionlab::test
