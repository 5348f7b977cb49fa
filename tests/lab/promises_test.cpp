// Each check passes, having seen something, with its safeguard on, and fails with it off.
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

using Status = Outcome::Status;

Outcome failure_without(const std::string& safeguard, const std::string& yaml, const std::string& check) {
  CHECK(check_named(passing(yaml), check).status == Status::passed);
  const Verdict verdict = finished_run(scenario_of(yaml + "disable: [" + safeguard + "]\n")).verdict();
  CHECK_FALSE(verdict.passed);
  CHECK(check_named(verdict, check).failed());
  return check_named(verdict, check);
}

const std::string kCounter = R"yaml(
duration: 4s
cluster: {profile: classroom}
setup: create 't', 'f'
workloads: [{clients: 4, count: 400, key: hits, mix: {increment: 1}, config: {hbase.rpc.timeout: 300}}]
timeline: [{at: 50ms, do: "pause server_of('t', 'hits'), 1"}]
)yaml";

TEST_CASE("without nonces a counter passes what was attempted, and the pause is the proof") {
  const Outcome failure = failure_without("nonces", kCounter, "counters");
  CHECK(failure.detail.en.contains("the counter in row 'hits' of t: expected at most"));
  CHECK(std::ranges::any_of(failure.proof, [](const auto& clue) { return clue.words.en.contains("freezes for 1 s"); }));
}

TEST_CASE("without row locks a counter falls below what was acknowledged") {
  CHECK(failure_without("row_locks", kCounter, "counters").detail.en.contains("expected at least"));
}

TEST_CASE("a client that sends no nonces may count twice, which is no failure") {
  const Verdict verdict = passing(scenario_of(kCounter, {"hbase.client.nonces.enabled=false"}));
  CHECK(check_named(verdict, "counters").detail.en.contains("which HBase permits"));
}

TEST_CASE("without atomic rows a reader sees half a write") {
  const std::string scenario = R"yaml(
duration: 1s
setup: create 't', 'a', 'b'
workloads: [{clients: 8, count: 2000, key: one, mix: {put: 1, get: 3}, columns: {"a:x": 10, "b:y": 10}}]
)yaml";
  CHECK(failure_without("atomic_rows", scenario, "atomicity").detail.en.contains("half of a write to row 'one' of t"));
}

TEST_CASE("without fencing two servers commit to one region") {
  const std::string scenario = R"yaml(
duration: 20s
cluster: {profile: classroom}
setup: create 't', 'f'
workloads: [{rate: 20/s}]
timeline: [{at: 1s, do: "partition [server_of('t', 'a')], ['zk1', 'master1']"}]
)yaml";
  CHECK(failure_without("wal_fencing", scenario + "config: {hbase.balancer.period: 1h}\n", "single_writer")
            .detail.en.contains("after its region had opened on"));
}

TEST_CASE("without retention a needed log or store file goes") {
  const std::string scenario = R"yaml(
duration: 30s
cluster: {profile: classroom}
setup: create 't', 'f'; put 't', 'a', 'f:q', 1; snapshot 't', 's'; put 't', 'b', 'f:q', 2; flush 't'
timeline:
  - {at: 1s, do: "put 't', 'c', 'f:q', 3; sleep 1; wal_roll server_of('t', 'c'); major_compact 't'"}
)yaml";
  CHECK(failure_without("wal_retention", scenario, "files").detail.en.contains("has archived the WAL file"));
  CHECK(failure_without("file_retention", scenario, "files").detail.en.contains("a snapshot of t"));
}

}  // namespace
}  // namespace regionlab::test
