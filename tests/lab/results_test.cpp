#include "lab/results/comparison.h"
#include "lab/results/metric_notes.h"
#include "lab/results/result.h"
#include "lab/results/sweep.h"
#include "lab/scenario/base_runs.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

const std::string kScenario = R"(
duration: 6s
cluster: {profile: classroom}
setup: create 't', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads: [{name: load, rate: 60/s}]
timeline: [{at: 2s, do: "delay 'load', '30ms'"}, {at: 3s, do: heal}]
expect: ["operations(0s..1s) > 0"]
variants:
  hot:
    workloads.load.key: "{now}_{seq}"
    expect: ["hottest_region_share > 3 * base.hottest_region_share", "peak(base.p99, 1s) > 30ms"]
)";

RunResult result_of(const std::shared_ptr<const Scenario>& scenario) {
  const Run run = finished_run(scenario);
  return {scenario, Ending(run), run.verdict()};
}

TEST_CASE("variants that share their base run are judged as if each had its own") {
  const std::vector scenarios{scenario_of(kScenario), scenario_of(kScenario, {}, "hot")};
  BaseRuns base_runs(scenarios);
  base_runs.finish(scenarios[0], 1);
  for (const std::uint64_t seed : {1, 2}) {
    const Verdict shared = base_runs.verdict_of(base_runs.finish(scenarios[1], seed));
    const double of_base = metric(finished_run(scenarios[0], seed).verdict(), "hottest_region_share");
    CHECK(shared.passed);
    CHECK(shared.expectations[0].detail.en.ends_with("base.hottest_region_share = " +
                                                     format_measure(of_base, Unit::plain)));
  }
}

TEST_CASE("a failure's command opens the window that failed") {
  const auto command_for = [](const std::string& claim) {
    const std::string command = window_command(result_of(scenario_of(kScenario, {"expect=" + claim})));
    return command.substr(command.find("--at"));
  };
  CHECK(command_for("p99(1s..2500ms) < 1ms") == "--at 2.5s --view metrics");
  CHECK(command_for("operations(0s..1s) > 0 and p99(2s..4s) < 1ms") == "--at 4s --view metrics");
  CHECK(command_for("peak(operations, 100ms) > 0 and empty_regions > 0") == "--at 6s --view keys");
  CHECK(command_for("peak(count(network_delayed), 1s) == 0") == "--at 2.2s --view timeline");
}

TEST_CASE("the command is one line that a shell reads back") {
  const ScenarioSource source{
      .origin = "-my file.yaml", .variant = "it's", .overrides = {"setup=a\n'b'", "x=$y"}, .disabled = {"nonces"}};
  CHECK(window_command(source, 7, {1500_us, "keys"}) ==
        R"(regionlab-gui './-my file.yaml' --variant 'it'\''s' --seed 7 --set $'setup=a\x0A\x27b\x27' --set 'x=$y' )"
        "--disable nonces --at 0.002s --view keys");
}

TEST_CASE("a comparison leads with what the expectations name, and says which way is better") {
  const Run even = finished_run(scenario_of(kScenario)), hot = finished_run(scenario_of(kScenario, {}, "hot"));
  const Comparison comparison({&even.scenario(), &hot.scenario()});
  const auto rows = comparison.rows(
      std::vector{comparison.measure(Ending(even).observed()), comparison.measure(Ending(hot).observed())});
  CHECK(rows.at(0).metric == "operations(0s..1s)");
  CHECK(!rows.at(0).differs);
  CHECK(rows.at(1).metric == "hottest_region_share");
  CHECK(rows.at(1).cells.at(1).shown == "1");
  CHECK(rows.at(1).cells.at(1).change.starts_with("×"));
  CHECK(rows.at(1).cells.at(1).trend == Comparison::Trend::worse);
  CHECK(!std::ranges::contains(rows, "lost_writes", &Comparison::Row::metric));
}

TEST_CASE("every metric has a name in plain words") {
  for (const Measure& measure : measures()) CHECK_MESSAGE(!note_on(measure.name).meaning.zh.empty(), measure.name);
}

TEST_CASE("a sweep splits at commas outside brackets and quotes") {
  using Values = std::vector<std::string>;
  CHECK(parse_sweep("cluster.servers = 3, 6").path == "cluster.servers");
  CHECK(parse_sweep("cluster.servers = 3, 6").values == Values{"3", "6"});
  CHECK(parse_sweep("k={hex(crc32(a), 4)}_{b},{date(now, '),')}").values ==
        Values{"{hex(crc32(a), 4)}_{b}", "{date(now, '),')}"});
  CHECK(parse_sweep(R"(s="create 't', \"f,\"",[a, b],it's)").values ==
        Values{R"("create 't', \"f,\"")", "[a, b]", "it's"});
  CHECK(complaint([] { parse_sweep("cluster.servers"); }).contains("Write PATH=V1,V2"));
  CHECK(complaint([] { parse_sweep("a=1,,2"); }).contains("missing"));
  CHECK(complaint([] { parse_sweep("a={b,c"); }).contains("not closed"));
}

}  // namespace
}  // namespace regionlab::test
