// How the cost of an operation grows with the size of a run. Each time is from an empty world to the verdict.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "lab/scenario/base_runs.h"

namespace regionlab {
namespace {

void time_scenario(benchmark::State& state, const std::string& file, const std::string& variant,
                   const std::vector<std::string>& overrides) {
  ScenarioSource source = load_scenario(REGIONLAB_SOURCE_DIR "/bench/" + file)->source;
  source.variant = variant;
  source.overrides = overrides;
  const std::shared_ptr<const Scenario> scenario = load_scenario(std::move(source));
  for ([[maybe_unused]] auto iteration : state) {
    BaseRuns runs({&scenario, 1});
    const Ending ending = runs.finish(scenario, 1, {});
    const Verdict verdict = runs.verdict_of(ending);
    if (!verdict.passed) state.SkipWithError("the scenario failed");
    using benchmark::Counter;
    state.counters["per_operation"] = {static_cast<double>(verdict.operations), Counter::kIsRate | Counter::kInvert};
    state.counters["times_real_time"] = {scenario->duration.seconds(), Counter::kIsRate};
    state.counters["held"] = {static_cast<double>(ending.run().memory()), Counter::kDefaults, Counter::kIs1024};
  }
}

// The mixed load made smaller, and then larger in one way at a time.
struct Size {
  std::int64_t servers = 3, regions = 6, clients = 20;
};

void time_mixed_load(benchmark::State& state, const Size& size) {
  time_scenario(
      state, "mixed-load.yaml", {},
      {"duration=2m", "workloads.mixed.count=200000", fmt::format("cluster.servers={}", size.servers),
       fmt::format("workloads.mixed.clients={}", size.clients),
       fmt::format("setup=create 'events', 'cf', {{NUMREGIONS => {}, SPLITALGO => 'HexStringSplit'}}", size.regions)});
}

void once(benchmark::Benchmark* timed) { timed->Unit(benchmark::kMillisecond)->Iterations(1); }

// With enough regions for each server to have one.
void scale_servers(benchmark::State& state) { time_mixed_load(state, {.servers = state.range(0), .regions = 300}); }
BENCHMARK(scale_servers)->Arg(3)->Arg(30)->Arg(300)->Apply(once);

void scale_regions(benchmark::State& state) { time_mixed_load(state, {.regions = state.range(0)}); }
BENCHMARK(scale_regions)->Arg(6)->Arg(60)->Arg(600)->Arg(6000)->Apply(once);

void scale_clients(benchmark::State& state) { time_mixed_load(state, {.clients = state.range(0)}); }
BENCHMARK(scale_clients)->Arg(20)->Arg(200)->Arg(2000)->Apply(once);

void scale_seconds(benchmark::State& state) {
  time_scenario(state, "overwrites.yaml", {}, {fmt::format("duration={}s", state.range(0))});
}
BENCHMARK(scale_seconds)->Arg(60)->Arg(600)->Apply(once);

void two_hundred_servers(benchmark::State& state, const char* variant) {
  time_scenario(state, "two-hundred-servers.yaml", variant, {});
}
BENCHMARK_CAPTURE(two_hundred_servers, at_once, "")->Apply(once);
BENCHMARK_CAPTURE(two_hundred_servers, one_by_one, "one-by-one")->Apply(once);

}  // namespace
}  // namespace regionlab
