// The shell from a cold start: a first lab sheet, and loops whose cost should follow their length.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <fstream>
#include <string>

#include "bench/headless/time_script.h"

namespace regionlab {
namespace {

void shell_first_lab(benchmark::State& state) {
  constexpr std::size_t kPromptLength = std::string_view("hbase> ").size();
  std::ifstream transcript(REGIONLAB_SOURCE_DIR "/tests/shell/transcripts/first-lab.txt");
  std::string script;
  for (std::string line; std::getline(transcript, line);) {
    if (line.starts_with("hbase> ") || line.starts_with("hbase* ")) script += line.substr(kPromptLength) + "\n";
  }
  if (script.empty()) return state.SkipWithError("the transcript is missing");
  time_script(state, script, Errors::expected);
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
