// Workloads, and the metrics and expectations that describe them.
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

const std::string kTable = R"yaml(
duration: 10s
cluster: {profile: classroom}
setup: |
  create 't', 'f', 'g', {NUMREGIONS => 3, SPLITALGO => 'HexStringSplit'}
  create 'index', 'f'
)yaml";

TEST_CASE("an open loop keeps its rate, its mix and its hours") {
  passing(kTable + R"yaml(
workloads:
  - {name: all-day, table: t, rate: 500/s, mix: {put: 50, get: 20, scan: 10, increment: 10, delete: 10}}
  - {name: burst, table: index, rate: 100/s, during: 2s..4s, key: "{pad(seq, 5)}"}
expect:
  - operations(all-day) > 4995 and operations(all-day) <= 5000
  - operations(t, put) / operations(t) > 47% and operations(t, put) / operations(t) < 53%
  - operations(burst) == 200
  - throughput(burst) > 99/s and throughput(burst) < 101/s
  - throughput(burst, 5s..9s) == 0
  - key_bytes(index) == 5
  - hottest_region_share(burst) == 1 and hottest_server_share(t) < 0.4
  - regions == 4 and regions(t) == 3 and empty_regions(index, 0s..1s) == 1
  - rows_read_per_result(scan) >= 1 and ranges_per_read == 1
  - failed_operations == 0 and wrong_answers == 0
)yaml");
}

TEST_CASE("a closed loop keeps every thread busy until its count is done") {
  passing(kTable + R"yaml(
workloads: [{name: w, table: t, clients: 4, count: 1000, key: "{seq % 100}"}]
timeline: [{at: 9s, do: count 't', shows: '^100 row'}]
expect: [operations == 1000, busy_clients > 3.9, busy_clients <= 4, overwritten_rows == 100, rpcs(put) == 1000]
)yaml");
}

TEST_CASE("waiting for a thread counts as latency") {
  passing(kTable + R"yaml(
workloads: [{table: index, clients: 1, rate: 100/s}]
timeline: [{at: 2s, do: "pause server_of('index', 'a'), '1s'"}]
expect:
  - p99(0s..2s) < 10ms
  - p50(3s..3.1s) > 400ms
  - peak(busy_clients, 500ms) == 1 and busy_clients < 0.3
  - peak(throughput, 500ms) == 0
  - unavailable_seconds >= 1s and unavailable_seconds < 1.2s
)yaml");
}

TEST_CASE("a straggler makes no peak of a share, and a workload's name stands for its table") {
  passing(R"yaml(
duration: 8s
setup: create 't', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}; create 'other', 'f'
workloads: [{name: w, table: t, rate: 300/s, during: 0s..2s}]
timeline: [{at: 6s, do: "get 't', 'a'"}]
expect:
  - hottest_server_share(5s..7s) == 1 and peak(hottest_server_share, 2s) < 0.5
  - peak(hottest_server_share(5s..7s), 2s) == 1
  - regions(w) == 6 and regions == 7 and unavailable_seconds(w) == 0
)yaml");
}

TEST_CASE("columns, event time and further puts") {
  passing(kTable + R"yaml(
workloads:
  - table: t
    count: 3
    clients: 1
    fields: {happened: 5000 - seq}
    timestamp: happened
    key: order
    columns: {"f:status": "state{seq}", "g:seen_{seq}": 4}
    also: [{table: index, key: "by_{happened}", columns: {"f:order": order}}]
timeline:
  - {at: 5s, do: "get 't', 'order'", shows: '(?s)f:status +timestamp=1970-01-01T00:00:05, value=state0.*g:seen_2 .*value=[a-p]{4}\n'}
  - {at: 5s, do: scan 'index', shows: '(?s)by_4998.*by_5000.*3 row'}
expect: [operations(t) == 3, operations(index) == 3]
)yaml");
}

TEST_CASE("batches and buffers save calls, and a crash loses only what was buffered") {
  const std::string yaml = kTable + R"yaml(
workloads: [{name: w, table: t, rate: 200/s, count: 1000}]
expect: [operations == 1000, lost_writes == 0, rpcs(put) <= base.rpcs(put) / 20]
variants:
  batched: {workloads.w.batch: 100}
  buffered: {workloads.w: {write_mode: buffered, config: {hbase.client.write.buffer: 100KB}}}
  crashed:
    workloads.w: {write_mode: buffered, config: {hbase.client.write.buffer: 2MB}}
    timeline: [{at: 2s, do: crash 'w'}, {at: 3s, do: restart 'w'}]
    expect: [lost_buffered_writes == 400, operations == 600, lost_writes == 0]
)yaml";
  for (const char* variant : {"batched", "buffered", "crashed"}) passing(scenario_of(yaml, {}, variant));
}

TEST_CASE("a bulk load passes the memstore by, and is audited all the same") {
  const Verdict verdict = passing(kTable + R"yaml(
workloads: [{table: t, count: 2000, write_mode: bulk_load}]
expect: [operations == 2000, memstore_bytes == 0, flushes == 0, store_files == 3]
)yaml");
  CHECK(check_named(verdict, "durability").detail.en == "2,000 acknowledged writes audited, none lost");
}

TEST_CASE("a workload that only reads finds the rows that others wrote") {
  passing(kTable + R"yaml(
workloads:
  - {table: t, preload: 500, count: 0}
  - {name: reader, table: t, count: 200, batch: 20, mix: {get: 1}}
  - {name: forgetful, table: t, count: 50, clients: 1, mix: {get: 1}, connection: per_request}
expect:
  - bytes_returned(reader) > 200 * 130
  - files_per_read == 1 and cache_hit_ratio > 0.9
  - rpcs(reader, get) == 30
  - rpcs(forgetful, lookup) == 50
)yaml");
}

TEST_CASE("a client that fails fast sees errors where a patient one waits") {
  passing(kTable + R"yaml(
workloads:
  - {name: patient, table: index, rate: 10/s}
  - {name: hasty, table: index, rate: 10/s, config: {hbase.client.retries.number: 1}}
timeline: [{at: 2s, do: "partition ['hasty', 'patient'], ['zk1']; crash server_of('index', 'a')"}]
expect:
  - failed_operations(patient) == 0 and failed_operations(hasty) > 0
  - errors(ConnectException, patient) > 0 and errors(ConnectException, 0s..2s) == 0
)yaml");
}

TEST_CASE("an expectation says what it measured, and fails without samples") {
  const Verdict verdict = finished_run(scenario_of(kTable + R"yaml(
workloads: [{table: t, count: 1500}]
timeline: [{at: 5s, do: flush 't'}]
expect:
  - operations < 2 * (flushes + 1)
  - p99(get) < 1s
  - in_order(flush_finished, workload_started)
  - violates(durability)
  - operations(20s..30s) == 0
)yaml"))
                              .verdict();
  CHECK(std::ranges::all_of(verdict.expectations, &Outcome::failed));
  CHECK(verdict.expectations[0].detail.en == "operations = 1,500, flushes = 3");
  CHECK(verdict.expectations[1].detail.en == "p99(get) has no samples");
  CHECK(verdict.expectations[2].detail.en.ends_with("no workload_started after that"));
}

TEST_CASE("a histogram's percentiles are within two percent") {
  Histogram odd, even;
  for (std::int64_t micros = 1; micros <= 10'000; ++micros) (micros % 2 == 0 ? even : odd).add(1_us * micros);
  odd += even;
  CHECK(odd.percentile(0.5).seconds() * 1000 == doctest::Approx(5).epsilon(0.02).scale(0));
  CHECK(odd.percentile(0.99).seconds() * 1000 == doctest::Approx(9.9).epsilon(0.02).scale(0));
  CHECK(odd.percentile(1) == 10_ms);
}

TEST_CASE("a long run keeps few frames") {
  CHECK(finished_run(scenario_of("duration: 6h")).journal().metrics().frames().size() <= 1800);
}

}  // namespace
}  // namespace regionlab::test
