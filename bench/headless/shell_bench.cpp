// The shell from a cold start: a first lab sheet, and loops whose cost should follow their length.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <fstream>
#include <string>

#include "engine/config/configure.h"
#include "lab/shell/session.h"
#include "lab/world/cluster.h"

namespace regionlab {
namespace {

void time_script(benchmark::State& state, const std::string& script) {
  for ([[maybe_unused]] auto iteration : state) {
    World world(1, settings_of(Profile::production), kDefaultStartClock);
    Journal journal;
    start_cluster(world, journal, {});
    const NodeId session = shell::add_session(world, {});
    shell::run_input(world, journal, session, {.text = script, .stops_at_error = false});
    benchmark::DoNotOptimize(journal.shell_lines().size());
  }
}

void shell_first_lab(benchmark::State& state) {
  constexpr std::size_t kPromptLength = std::string_view("hbase> ").size();
  std::ifstream transcript(REGIONLAB_SOURCE_DIR "/tests/shell/transcripts/first-lab.txt");
  std::string script;
  for (std::string line; std::getline(transcript, line);) {
    if (line.starts_with("hbase> ") || line.starts_with("hbase* ")) script += line.substr(kPromptLength) + "\n";
  }
  if (script.empty()) return state.SkipWithError("the transcript is missing");
  time_script(state, script);
}
BENCHMARK(shell_first_lab)->Unit(benchmark::kMillisecond);

void shell_put_scan_count(benchmark::State& state) {
  time_script(state,
              fmt::format("create 't', 'f'\n{}.times {{ |n| put 't', \"row#{{n}}\", 'f:q', n }}\nscan 't'\ncount 't'",
                          state.range(0)));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(shell_put_scan_count)->ArgName("rows")->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace regionlab
