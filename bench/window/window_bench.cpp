// What decides whether the window stalls: building a frame, seeking, and doing nothing.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "base/random.h"
#include "gui/frame/app.h"
#include "platform/platform.h"

namespace regionlab::gui {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;
constexpr WindowSize kSize{1920, 1080};
constexpr const char* kLargeCluster = REGIONLAB_SOURCE_DIR "/bench/large-cluster.yaml";

// Of this thread alone: without a graphics card, other threads rasterise.
using platform::thread_cpu_seconds;

// Times `work` in each iteration, and adds the slowest cases to the report.
void time_each(benchmark::State& state, auto&& before, auto&& work, auto&& after) {
  std::vector<double> times;
  for ([[maybe_unused]] auto iteration : state) {
    before();
    const double began = thread_cpu_seconds();
    work();
    state.SetIterationTime(times.emplace_back(thread_cpu_seconds() - began));
    after();
  }
  std::ranges::sort(times);
  state.counters["p99_ms"] = 1000 * times[(times.size() - 1) * 99 / 100];
  state.counters["worst_ms"] = 1000 * times.back();
}

// Two seconds of play, in which a WAL is replayed. The models are brought up to date and every panel is drawn.
void frame(benchmark::State& state, const std::string& scenario, const std::string& view) {
  Workspace workspace({.source = scenario, .at = 27_s});
  workspace.view = view;
  Window window(kSize, false);
  App app(window, workspace, {});
  app.desk().page = Page::run;
  app.draw_still();
  workspace.player().play();
  time_each(
      state,
      [&] {
        workspace.player().advance(kFrameSeconds, {});
        window.begin_frame();
      },
      [&] {
        workspace.update(0, {Window::clock, Window::clock() + kFrameSeconds});
        app.build_frame();
      },
      [&] { window.end_frame({}); });
}

// To random moments of a run that has been played once.
void seek(benchmark::State& state, const std::string& source, const std::string& duration) {
  Workspace workspace({.source = source, .overrides = {"duration=" + duration}});
  const auto go_to = [&](Duration time) {
    workspace.player().seek(time);
    workspace.update(0, {});
  };
  const Duration end = workspace.run().scenario().duration;
  go_to(end);
  state.counters["operations"] = static_cast<double>(workspace.run().journal().metrics().total({}).latency.count());
  Random random(1, "seek");
  time_each(state, [] {}, [&] { go_to(random.up_to(end)); }, [] {});
  state.counters["peak_MB"] = static_cast<double>(platform::peak_memory_bytes()) / (1 << 20);
}

// Paused, on a scenario file that is watched for changes. It counts every thread.
void idle(benchmark::State& state) {
  Workspace workspace({.source = REGIONLAB_SOURCE_DIR "/scenarios/wal-replay.yaml", .at = 27_s, .plays = false});
  Window window({1280, 720}, true);
  App app(window, workspace, {});
  app.desk().page = Page::run;
  const auto wait = [&](double seconds) {
    for (const double end = Window::clock() + seconds; Window::clock() < end;) app.frame(end - Window::clock());
  };
  while (!app.is_idle()) app.frame(0);
  wait(1);
  constexpr double kSeconds = 5;
  const std::clock_t began = std::clock();
  for ([[maybe_unused]] auto iteration : state) wait(kSeconds);
  state.counters["percent_of_a_core"] = 100 * static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC / kSeconds;
}

const bool kRegistered = [] {
  const auto timed = [](auto* benchmark, int iterations) {
    benchmark->UseManualTime()->Unit(benchmark::kMillisecond)->Iterations(iterations);
  };
  // Peak memory only rises, so the seeks come first.
  timed(benchmark::RegisterBenchmark("seek/mixed_load", seek, REGIONLAB_SOURCE_DIR "/bench/mixed-load.yaml", "33s"),
        300);
  timed(benchmark::RegisterBenchmark("seek/50_servers", seek, kLargeCluster, "50s"), 100);
  for (const auto& [name, scenario] : {std::pair{"3_servers", "wal-replay"}, std::pair{"50_servers", kLargeCluster}}) {
    for (const ViewTab& tab : make_views()) {
      const std::string view(tab.name);
      timed(benchmark::RegisterBenchmark(std::string("frame/") + name + "/" + view, frame, scenario, view), 120);
    }
  }
  benchmark::RegisterBenchmark("idle", idle)->Unit(benchmark::kMillisecond)->Iterations(1);
  return true;
}();

}  // namespace
}  // namespace regionlab::gui
