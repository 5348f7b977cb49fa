// What it costs to move about in a run's history: seeking, branching, and setting two branches side by side.
#include "base/random.h"
#include "bench/window/benchmarks.h"
#include "bench/window/timing.h"
#include "gui/model/side_by_side.h"

namespace regionlab::gui {
namespace {

// To random moments of a run that has been played once.
void seek(benchmark::State& state, const std::string& source, const std::string& duration) {
  Workspace workspace({.source = source, .overrides = {"duration=" + duration}});
  const auto go_to = [&](Duration time) {
    workspace.player().seek(time);
    workspace.player().advance(0, {});
  };
  const Duration end = workspace.run().scenario().duration;
  state.counters["first_pass_s"] = cpu_seconds_of([&] { go_to(end); });
  Random random(1, "seek");
  time_each(state, [&] { return cpu_seconds_of([&] { go_to(random.up_to(end)); }); });
  state.counters["checkpoints"] = static_cast<double>(workspace.player().timeline().checkpoints().count());
  state.counters["peak_MB"] = static_cast<double>(platform::peak_memory_bytes()) / kMegabyte;
}

// Lets frames pass until the playhead rests, and returns the longest.
double longest_frame(Workspace& workspace, SideBySide& beside) {
  double longest = 0;
  do {
    const Deadline deadline = FrameClock::next_frame();
    longest = std::max(longest, cpu_seconds_of([&] {
                         workspace.update(kFrameSeconds, deadline);
                         beside.update(deadline);
                       }));
  } while (workspace.player().is_moving() || beside.is_behind());
  return longest;
}

// Each iteration goes back, acts, and so starts a branch. It counts its longest frame.
void branch(benchmark::State& state, const std::string& source, Duration played) {
  Workspace workspace({.source = source, .at = played});
  workspace.update(0, {});
  SideBySide nothing_beside(workspace);
  Random random(1, "branch");
  time_each(state, [&] {
    workspace.player().switch_to(0, random.up_to(played - 1_s));
    workspace.player().type("status");
    return longest_frame(workspace, nothing_beside);
  });
  state.counters["branches"] = static_cast<double>(workspace.player().timeline().branches().size());
}

// Each iteration opens the run beside itself, and steps on a little. It counts its longest frame.
void compare(benchmark::State& state, const std::string& source, Duration played) {
  Workspace workspace({.source = source, .at = played});
  workspace.update(0, {});
  SideBySide beside(workspace);
  time_each(state, [&] {
    const double opening = cpu_seconds_of([&] { beside.open_branch(0); });
    workspace.player().seek(workspace.run().now() + 100_ms);
    return std::max(opening, longest_frame(workspace, beside));
  });
}

}  // namespace

void add_history_benchmarks() {
  using benchmark::State;
  add_timed("seek/mixed_load", 300, [](State& state) { seek(state, bench_file("mixed-load"), "33s"); });
  add_timed("seek/50_servers", 100, [](State& state) { seek(state, bench_file("large-cluster"), "50s"); });
  add_timed("branch/3_servers", 100, [](State& state) { branch(state, "wal-replay", 40_s); });
  add_timed("branch/long_day", 10, [](State& state) { branch(state, bench_file("window/long-day"), 86'000_s); });
  add_timed("compare/50_servers", 5, [](State& state) { compare(state, bench_file("large-cluster"), 15_s); });
}

}  // namespace regionlab::gui
