#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "lab/fuzz/fuzzer.h"
#include "lab/workload/workload_spec.h"
#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::fuzz {
namespace {

constexpr std::uint64_t kSeedsToFindIt = 200;

Run finished(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  const auto scenario = test::scenario_of(yaml, overrides);
  return test::finished_run(scenario, scenario->seed);
}

std::set<std::string> failed_checks(const Run& run) {
  std::set<std::string> names;
  for (const Outcome& check : run.verdict().checks) {
    if (check.failed()) names.insert(check.name);
  }
  return names;
}

std::optional<Finding> first_finding(const Fuzzer& fuzzer) {
  for (std::uint64_t seed = 1; seed <= kSeedsToFindIt; ++seed) {
    if (auto finding = fuzzer.try_seed(seed).finding) return finding;
  }
  return std::nullopt;
}

// `./run sanitize` has a batch of seeds of its own.
TEST_CASE("with every safeguard on, seeds pass, and get into nearly every hard situation" *
          doctest::skip(test::kSanitized)) {
  const Fuzzer fuzzer;
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    const Trial trial = fuzzer.try_plan(fuzzer.draw_plan(seed));
    for (const Breach& breach : trial.breaches) FAIL_CHECK("seed ", seed, ": ", breach.detail.en);
    tally.add(trial.tally);
  }
  CHECK(tally.operations > 300 * 200);
  CHECK(tally.faults > 300 * 3);
  CHECK(std::ranges::count_if(tally.situations, [](std::int64_t count) { return count > 0; }) >= 40);
}

TEST_CASE("without any one safeguard, a failure is found and shrinks to a short file that fails again") {
  for (const SafeguardInfo& safeguard : test::kSanitized ? safeguards().first(1) : safeguards()) {
    INFO(std::string(safeguard.name));
    const std::optional<Finding> finding = first_finding(Fuzzer({safeguard.id}));
    REQUIRE(finding);
    CHECK(finding->faults <= 4);

    const Run run = finished(finding->scenario);
    CHECK(run.scenario().disabled == std::vector{safeguard.id});
    CHECK(failed_checks(run).contains(finding->breach.check));
    const std::vector<Mark> marks = run.marks();
    REQUIRE(marks.size() == 1);
    CHECK(marks[0].name == kFailureMark);
    CHECK(marks[0].time >= finding->breach.time);
    CHECK(marks[0].time < finding->breach.time + 1_ms);

    CHECK_FALSE(failed_checks(finished(finding->scenario, {"disable=[]"})).contains(finding->breach.check));
  }
}

TEST_CASE("every check fails without the safeguard that it watches" * doctest::skip(test::kSanitized)) {
  const std::map<std::string_view, std::string> watched{
      {"durability", "wal_sync"},       {"reads", "delete_markers"},    {"atomicity", "atomic_rows"},
      {"counters", "nonces"},           {"tiling", "atomic_split"},     {"files", "file_retention"},
      {"single_writer", "wal_fencing"}, {"recovery", "procedure_store"}};
  for (const std::string_view check : kCheckNames) {
    const Fuzzer fuzzer({parse_safeguard(watched.at(check))});
    std::uint64_t seed = 1;
    while (seed <= kSeedsToFindIt && fuzzer.try_plan(fuzzer.draw_plan(seed)).find(check) == nullptr) ++seed;
    CHECK_MESSAGE(seed <= kSeedsToFindIt, check, " never fails");
  }
}

TEST_CASE("without a safeguard only checks fail, and never the engine itself") {
  for (const SafeguardInfo& safeguard : safeguards()) {
    const Fuzzer fuzzer({safeguard.id});
    for (std::uint64_t seed = 1; seed <= test::share(10, 2); ++seed) {
      for (const Breach& breach : fuzzer.try_plan(fuzzer.draw_plan(seed)).breaches)
        CHECK_MESSAGE(std::ranges::contains(kCheckNames, breach.check), breach.detail.en);
    }
  }
}

TEST_CASE("a plan runs just as the file that is written from it") {
  const Fuzzer fuzzer;
  for (std::uint64_t seed = 1; seed <= test::share(20, 4); ++seed) {
    const Plan plan = fuzzer.draw_plan(seed);
    Digest from_file;
    from_file.add(finished(to_yaml(plan.document())).digest());
    CHECK(from_file.hex() == fuzzer.try_plan(plan).tally.digest.hex());
  }
}

TEST_CASE("faults are drawn on top of a given scenario, which keeps its load and its own timeline") {
  const Plan plan = Fuzzer({}, "wal-replay").draw_plan(5);
  const auto given = load_scenario("wal-replay");
  const auto fuzzed = test::scenario_of(to_yaml(plan.document()));
  CHECK(plan.faults() >= 3);
  CHECK(fuzzed->seed == 5);
  CHECK(fuzzed->duration == given->duration);
  CHECK(fuzzed->setup.text == given->setup.text);
  CHECK(fuzzed->workloads.at(0)->rate == given->workloads.at(0)->rate);
  CHECK(fuzzed->timeline.size() == given->timeline.size() + plan.incidents.size());
  CHECK(fuzzed->expectations.empty());
}

TEST_CASE("a run that goes on too long, or cannot start, is a failure and no exception") {
  Plan plan = Fuzzer().draw_plan(1);
  CHECK(run_trial(plan.document(), "test", 100).breaches.at(0).check == kEndless);
  remove_members(plan.stage, {"setup"});
  CHECK(run_trial(plan.document(), "test", INT64_MAX).breaches.at(0).check == kRefused);
}

TEST_CASE("a crash counts as one during a flush only if that server was flushing") {
  const auto crashes_during_flush = [](const std::string& trigger, const std::string& victim) {
    const Run run = finished(R"(
duration: 1s
setup: create 't', 'a'; put 't', 'r', 'a:x', 'v'
timeline:
  - {at: 0s, do: "flush 't'"}
  - {when: )" + trigger + ", do: crash " +
                             victim + "}");
    const auto place = std::ranges::find(situations(), "crash_during_flush", &Situation::name) - situations().begin();
    return count_situations(run.journal(), run.zero()).at(static_cast<std::size_t>(place));
  };
  CHECK(crashes_during_flush("flush_started", "event_node") == 1);
  CHECK(crashes_during_flush("flush_finished", "event_node") == 0);
  CHECK(crashes_during_flush("flush_started", "'master1'") == 0);
}

TEST_CASE("a timeline entry waits for the nth event with the given fields, and may be allowed to fail") {
  const Run run = finished(R"(
duration: 5s
setup: create 't', 'a', SPLITS => ['m']
timeline:
  - {at: 0s, do: "split 't', 'g'; sleep 2; split 't', 's'", may_fail: true}
  - when: procedure_step
    where: {procedure: SplitTableRegionProcedure, step: UPDATE_META}
    nth: 2
    do: crash event_node
  - {at: 1s, do: "crash 'rs9'", may_fail: true}
)");
  CHECK(run.journal().events_of_kind("split_committed").size() == 2);
  CHECK(run.journal().events_of_kind("split_finished").size() == 1);
  CHECK(*run.journal().events_of_kind("node_crashed").at(0)->find<std::string>("target") == "master1");
  CHECK(failed_checks(run).empty());
}

TEST_CASE("a safeguard with a misspelt name is refused with the right one") {
  CHECK_THROWS_WITH(finished("duration: 1s\ndisable: [wal_snyc]"),
                    "test.yaml:2: There is no safeguard 'wal_snyc'. Did you mean 'wal_sync'?");
}

TEST_CASE("what the fuzzer has found stays fixed") {
  for (const auto& file : std::filesystem::directory_iterator("tests/lab/regressions")) {
    INFO(file.path().string());
    const auto scenario = load_scenario(file.path().string());
    test::passing(scenario, scenario->seed);
  }
}

}  // namespace
}  // namespace regionlab::fuzz
