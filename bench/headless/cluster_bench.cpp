// Whole runs, and the copying that time travel is made of.
#include <benchmark/benchmark.h>

#include "lab/scenario/run.h"

namespace regionlab {
namespace {

std::shared_ptr<const Scenario> mixed_load_scenario() {
  return load_scenario(REGIONLAB_SOURCE_DIR "/bench/mixed-load.yaml");
}

// From an empty world to the verdict, the audit of every write included.
void mixed_load(benchmark::State& state) {
  std::int64_t operations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    Run run(mixed_load_scenario(), 1);
    run.finish();
    const Verdict verdict = run.verdict();
    if (!verdict.passed) state.SkipWithError("the scenario failed");
    operations += verdict.operations;
  }
  state.SetItemsProcessed(operations);
}
BENCHMARK(mixed_load)->Unit(benchmark::kMillisecond)->Iterations(3);

// A copy shares nearly everything, and the original pays later for what it changes. So both are timed: the copy alone,
// and with the thousand steps that follow it.
void world_copy(benchmark::State& state) {
  Run run(mixed_load_scenario(), 1);
  run.advance_to({10_s});
  for ([[maybe_unused]] auto iteration : state) {
    const Run copy = run;
    benchmark::DoNotOptimize(&copy);
    for (std::int64_t step = 0; step < state.range(0); ++step) run.step();
  }
}
BENCHMARK(world_copy)->ArgName("steps_after")->Arg(0)->Arg(1000)->Unit(benchmark::kMicrosecond)->Iterations(1000);

void idle_day(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    Run run(load_scenario({.origin = "idle", .text = "{duration: 1d, cluster: {profile: production}}"}), 1);
    run.finish();
  }
}
BENCHMARK(idle_day)->Unit(benchmark::kMillisecond)->Iterations(3);

}  // namespace
}  // namespace regionlab
