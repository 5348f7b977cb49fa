// Seeds a second on one core: drawing, setup, the run with its load and faults, healing and the audit.
#include <benchmark/benchmark.h>

#include "lab/fuzz/fuzzer.h"

namespace regionlab {
namespace {

void fuzz_seeds(benchmark::State& state) {
  const fuzz::Fuzzer fuzzer;
  fuzz::Tally tally;
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) tally.add(fuzzer.try_seed(++seed).tally);

  const auto per_seed = [](std::int64_t total) {
    return benchmark::Counter(static_cast<double>(total), benchmark::Counter::kAvgIterations);
  };
  state.SetItemsProcessed(state.iterations());
  state.counters["operations"] = per_seed(tally.operations);
  state.counters["faults"] = per_seed(tally.faults);
  state.counters["steps"] = per_seed(tally.steps);
}
BENCHMARK(fuzz_seeds)->Iterations(1000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace regionlab
