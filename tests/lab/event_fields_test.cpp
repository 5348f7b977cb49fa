// Expectations that look into events, windows with an open end, and the archive's size.
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

// Three flushes, of two cells, six and one, and then a major compaction.
constexpr const char* kFlushes = R"yaml(
duration: 30s
cluster: {profile: classroom}
config: {hbase.hstore.compaction.min: 10}
setup: create 't', 'f'
timeline:
  - {at: 1s, do: "2.times { |n| put 't', \"a#{n}\", 'f:q', 'v' }; flush 't'"}
  - {at: 3s, do: "6.times { |n| put 't', \"b#{n}\", 'f:q', 'v' }; flush 't'"}
  - {at: 5s, do: "deleteall 't', 'a0'; flush 't'"}
  - {at: 7s, do: "major_compact 't'"}
)yaml";

Verdict verdict_on(const std::string& claims) {
  return finished_run(scenario_of(std::string(kFlushes) + "expect:\n" + claims)).verdict();
}

TEST_CASE("a statistic sums up a field of the events in its scope") {
  passing(std::string(kFlushes) + R"yaml(expect:
  - sum(flush_finished.cells) == 9 and mean(flush_finished.cells) == 3
  - min(flush_finished.cells) == 1 and max(flush_finished.cells) == 6
  - first(flush_finished.cells) == 2 and last(flush_finished.cells) == 1
  - sum(flush_finished.cells, t, ..3s) == 2 and sum(flush_finished.cells, 3s..) == 7
  - sum(flush_finished.size) == flushed_bytes and sum(split_finished.took) == 0
  - first(compaction_started.time) >= 7s and first(compaction_started.time) < 7100ms
  - peak(sum(flush_finished.cells), 1s) == 6
  - 60/min == 1/s
)yaml");
}

TEST_CASE("conditions pick events by their names and numbers") {
  passing(std::string(kFlushes) + R"yaml(expect:
  - count(flush_finished, cells > 1) == 2 and count(flush_finished, cells > 1, cells != 6) == 1
  - count(flush_started, why == flush_by_user) == 3 and count(flush_started, why != flush_by_user) == 0
  - count(flush_finished, size < 1MB, table == 't', time > 2s) == 2
  - sum(compaction_finished.markers, kind == major, family == f) == 1
  - in_order(flush_finished(cells == 6), flush_finished(cells == 1))
)yaml");
  CHECK(!verdict_on("  - in_order(flush_finished(cells == 6), flush_finished(cells == 2))").passed);
}

TEST_CASE("a field or reason that its kind of event lacks fails, though no event meets it") {
  const Verdict verdict = verdict_on(R"yaml(
  - count(flush_finished, file > 100) == 0
  - count(flush_started, why == boredom) == 0
  - sum(flush_started.why) == 0
  - max(split_finished.took) < 1s
)yaml");
  for (const Outcome& outcome : verdict.expectations) CHECK_MESSAGE(outcome.failed(), outcome.name);
  CHECK(verdict.expectations.at(0).detail.en.contains("Did you mean 'files'?"));
  CHECK(verdict.expectations.at(1).detail.en.contains("is never 'boredom'"));
  CHECK(verdict.expectations.at(2).detail.en.contains("flush_started has no number 'why'"));
  CHECK(verdict.expectations.at(3).detail.en.contains("has no samples"));
}

TEST_CASE("a statistic or a condition that cannot be read is refused") {
  const auto refusal = [](const std::string& claim) {
    return complaint([&] { scenario_of("duration: 1s\nexpect:\n  - " + claim); });
  };
  CHECK(refusal("mean(flushes) > 0").contains("Write it like mean(flush_finished.size)"));
  CHECK(refusal("count(flush_finished, cels > 100) == 0").contains("Did you mean 'cells'?"));
  CHECK(refusal("count(flush_started, why == flush_by_usr) == 0").contains("Did you mean 'flush_by_user'?"));
  CHECK(refusal("sum() > 0").contains("Write it like"));
  CHECK(refusal("sum(flush_finishd.size) > 0").contains("Did you mean 'flush_finished'?"));
  CHECK(refusal("count(flush_started, 1MB < memstore) > 0").contains("Cannot read the condition"));
  CHECK(refusal("count(flush_started, why > flush_by_user) > 0").contains("Cannot read the condition"));
  CHECK(refusal("..5s > 0").contains("cannot use '..'"));
}

TEST_CASE("the archive holds what a compaction replaced, until the cleaner comes") {
  passing(std::string(kFlushes) + R"yaml(expect:
  - archived_bytes(..7s) == 0
  - archived_bytes(t, ..11s) == flushed_bytes
  - archived_bytes == 0
)yaml");
}

TEST_CASE("the timeline waits for a system table's event only if it names the table") {
  const Run run = finished_run(scenario_of(R"yaml(
duration: 5s
timeline:
  - {at: 1s, do: "move '1588230740'"}
  - {when: region_opened, mark: any}
  - {when: region_opened, where: {table: "hbase:meta"}, mark: meta}
)yaml"));
  REQUIRE(run.marks().size() == 1);
  CHECK(run.marks().front().name == "meta");
}

}  // namespace
}  // namespace regionlab::test
