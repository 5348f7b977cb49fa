// What a frame costs in each view, on runs that are large in different ways, and what doing nothing costs.
#include <imgui.h>

#include <ctime>
#include <map>

#include "bench/window/benchmarks.h"
#include "bench/window/timing.h"
#include "gui/frame/app.h"

namespace regionlab::gui {
namespace {

constexpr WindowSize kSize{1920, 1080};

struct Sight {
  std::string name, source;
  Duration at;  // a WAL is replayed soon after
  Selection selection;
};

// The views of one scenario come one after the other, and share the playing of it.
const Timeline& played_to(const Sight& sight) {
  static std::map<std::string, Timeline> latest;
  if (!latest.contains(sight.name)) {
    latest.clear();
    Workspace workspace({.source = sight.source, .at = sight.at});
    workspace.player().advance(0, {});
    latest.emplace(sight.name, workspace.player().timeline());
  }
  return latest.at(sight.name);
}

// Every panel brings its own model up to date and is laid out, but nothing is rasterised. Playing the run and surveying
// the cluster come before that. They are given half a frame, and `update_ms` is the longest that they took.
void frame(benchmark::State& state, const Sight& sight, const std::string& view) {
  Workspace workspace(played_to(sight));
  workspace.view = view;
  workspace.selection = sight.selection;
  Window window(kSize, false);
  App app(window, workspace, {});
  app.desk().page = Page::run;
  const auto draw = [&] {
    window.begin_frame();
    ImGui::GetIO().DeltaTime = kFrameSeconds;
    const double seconds = cpu_seconds_of([&] { app.build_frame(); });
    ImGui::EndFrame();
    return seconds;
  };
  draw();  // which loads the fonts
  while (app.ui().is_working()) draw();

  workspace.player().play();
  double longest_update = 0;
  time_each(state, [&] {
    const Deadline deadline = FrameClock::next_frame();
    longest_update = std::max(longest_update, cpu_seconds_of([&] { workspace.update(kFrameSeconds, deadline); }));
    return draw();
  });
  state.counters["update_ms"] = 1000 * longest_update;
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

}  // namespace

void add_frame_benchmarks() {
  const Sight sights[] = {{"3_servers", "wal-replay", 27_s},
                          {"50_servers", bench_file("large-cluster"), 27_s},
                          {"200_servers", bench_file("two-hundred-servers"), 27_s},
                          {"wide_rows", bench_file("window/wide-rows"), 8_s, SelectedCell{"events", "a"}},
                          {"large_values", bench_file("window/large-values"), 8_s},
                          {"many_files", bench_file("window/many-files"), 8_s},
                          {"long_day", bench_file("window/long-day"), 86'000_s}};
  for (const Sight& sight : sights) {
    for (const ViewTab& tab : make_views()) {
      const std::string view(tab.name);
      add_timed("frame/" + sight.name + "/" + view, 120, [=](benchmark::State& state) { frame(state, sight, view); });
    }
  }
  benchmark::RegisterBenchmark("idle", idle)->Unit(benchmark::kMillisecond)->Iterations(1);
}

}  // namespace regionlab::gui
