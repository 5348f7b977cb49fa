// What could mislead: a claim that holds by a slip, a metric that dips, and writes that never left.
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

std::string complaint_about(const std::string& claim, const std::string& more = {}) {
  return complaint([&] { finished_run(scenario_of("duration: 1s\nexpect:\n- " + claim + "\n" + more)); });
}

TEST_CASE("slips: units must match") {
  for (const char* claim : {"p99 < 50", "50 > peak(p99, 1s)", "p99 < 2MB", "flushes < 2s", "throughput > 5s",
                            "disk_bytes < 90%", "flushes == 0 and p99 < base.p99 + 5", "p99 < disk_bytes"}) {
    CHECK_MESSAGE(complaint_about(claim).contains("do not match"), std::string(claim));
  }
  for (const char* claim : {"p99 > 0", "p99 < 2 * base.p99", "p99 / p50 < 3", "throughput > 30/min", "throughput > 9",
                            "unavailable_seconds < 10", "flushed_bytes > 100 * operations", "p50 - p99 > -5ms"}) {
    CHECK(complaint_about(claim) == "no error");
  }
}

TEST_CASE("slips: a scope's node must exist, or be on its way") {
  CHECK(complaint_about("regions(rs9) == 0") ==
        "test.yaml:3: there is no node 'rs9' for 'regions(rs9)'. Choose from: rs1, rs2, rs3.");
  CHECK(complaint_about("regions(rs4) == 0", "timeline: {at: 0s, do: add_server}") == "no error");
}

TEST_CASE("slips: offline regions keep their files, and a split parent is not counted") {
  passing(R"yaml(
duration: 4s
setup: |
  create 't', 'f'
  %w[a z].each { |row| put 't', row, 'f:q', 'v' }
  flush 't'
  split 't', 'm'
  sleep 5
timeline:
  - {at: 1s, do: "crash server_of('t', 'a')"}
expect:
  - unavailable_seconds > 2s
  - regions == 2 and regions(0s..1s) == 2
  - store_files > 0 and store_files == store_files(0s..1s)
  - disk_bytes == disk_bytes(0s..1s)
  - regions(rs1) + regions(rs2) + regions(rs3) < 2
)yaml");
  passing("duration: 1s\nsetup: create 't', 'f', SPLITS => ['m']; disable 't'\nexpect: [regions(t) == 2]");
}

TEST_CASE("slips: records that a workload has no chance to send get a note") {
  const std::string loader = "duration: 2s\nsetup: create 't', 'f'\nworkloads:\n- {rate: 100/s, write_mode: bulk_load";
  const std::string freeze = "timeline: [{at: 1s, do: \"pause 'workload1', '5m'\"}]";
  CHECK(passing(loader + "}\n" + freeze).notes.at(0).en.contains("still held 100 record(s)"));
  CHECK(passing(loader + "}").notes.empty());
}

TEST_CASE("slips: set takes the paths of a scenario") {
  passing(R"yaml(
duration: 6s
setup: create 't', 'f'
workloads: [{name: slow, rate: 1/min}, {name: closed, clients: 1, during: 1900ms..}]
timeline:
  - {at: 2s, do: "set 'workloads.slow.rate', '200/s'; set 'workloads.closed.rate', 50"}
  - {at: 4s, do: "set 'workloads.slow.rate', '20/s'", hidden: true}
  - {at: 4s, do: "set 'config.hbase.hstore.compaction.min', 5"}
  - {at: 5s, do: "set 'workloads.slow.clients', 5", shows: workloads.NAME.rate}
  - {at: 5s, do: "set 'workloads.slw.rate', 5", shows: "Did you mean 'slow'"}
  - {at: 5s, do: "set 'workloads.slow.rate', 'fast'", shows: such as 2000/s}
expect:
  - operations(slow, 2s..4s) > 395 and operations(slow, 2s..4s) < 405
  - operations(slow, 4s..6s) > 37 and operations(slow, 4s..6s) < 43
  - operations(closed, 3s..5s) > 97 and operations(closed, 3s..5s) < 103
  - count(setting_changed) == 4
)yaml");
}

TEST_CASE("slips: a carriage return alone ends a line of a scenario") {
  passing("duration: 1s\rsetup: |\r  create 't', 'f'\r  create 'u', 'f'\rexpect: [regions == 2]\r");
}

}  // namespace
}  // namespace regionlab::test
