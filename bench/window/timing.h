// The window's benchmarks count the CPU time of its own thread, and report the slowest case beside the mean.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>
#include <vector>

#include "gui/model/player.h"
#include "platform/platform.h"

namespace regionlab::gui {

inline constexpr double kFrameSeconds = 1.0 / 60;

inline std::string bench_file(const std::string& name) { return REGIONLAB_SOURCE_DIR "/bench/" + name + ".yaml"; }

// The thread's CPU time, plus the waits for the screen that a benchmark leaves out.
class FrameClock {
 public:
  static double now() { return platform::thread_cpu_seconds() + waited_; }
  // Waits for the next frame, and gives the run its usual share of that.
  static Deadline next_frame() {
    waited_ += std::max(began_ + kFrameSeconds - now(), 0.0);
    began_ = now();
    return {now, began_ + kFrameSeconds / 2};
  }

 private:
  static inline double waited_ = 0, began_ = 0;
};

double cpu_seconds_of(const auto& work) {
  const double began = platform::thread_cpu_seconds();
  work();
  return platform::thread_cpu_seconds() - began;
}

// `work` returns the seconds that count.
void time_each(benchmark::State& state, const auto& work) {
  std::vector<double> times;
  for ([[maybe_unused]] auto iteration : state) state.SetIterationTime(times.emplace_back(work()));
  std::ranges::sort(times);
  state.counters["p99_ms"] = 1000 * times[(times.size() - 1) * 99 / 100];
  state.counters["worst_ms"] = 1000 * times.back();
}

void add_timed(const std::string& name, int iterations, const auto& work) {
  benchmark::RegisterBenchmark(name, work)->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(iterations);
}

}  // namespace regionlab::gui
