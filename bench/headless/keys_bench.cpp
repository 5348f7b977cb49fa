// A large CSV file: reading it, comparing keys on as many records, and importing it.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "base/calendar.h"
#include "engine/config/configure.h"
#include "lab/keys/study.h"
#include "lab/shell/session.h"
#include "lab/world/cluster.h"

namespace regionlab {
namespace {

constexpr std::int64_t kRows = 1'000'000;

std::shared_ptr<const std::string> orders() {
  static const auto kFile = [] {
    Random random(1, "orders");
    std::string file = "id,user,note,created\n";
    for (std::int64_t row = 0; row < kRows; ++row) {
      file += fmt::format("{},u{:06},\"paid, sent\",{}\n", row, random.below(50'000),
                          format_time(kDefaultStartClock + row * 600, "%F %T"));
    }
    return std::make_shared<const std::string>(std::move(file));
  }();
  return kFile;
}

void csv_with_times(benchmark::State& state) {
  const auto file = orders();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(DataSet(CsvTable(*file, "orders.csv"), 3));
  state.SetItemsProcessed(state.iterations() * kRows);
}
BENCHMARK(csv_with_times)->Unit(benchmark::kMillisecond);

void keys_two_patterns(benchmark::State& state) {
  const keys::Request request{.patterns = {"{now}_{user}", "{hex(crc32(user), 4)}_{user}_{invert(now)}"},
                              .rows = kRows};
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(keys::study_keys(request));
  state.SetItemsProcessed(state.iterations() * kRows);
}
BENCHMARK(keys_two_patterns)->Unit(benchmark::kMillisecond);

void import_csv(benchmark::State& state) {
  const shell::ShellInput input{
      .text = fmt::format("create 't', 'f'; import_csv 't', 'orders.csv', BULK_LOAD => {}", state.range(0) == 1),
      .files = {{"orders.csv", orders()}}};
  for ([[maybe_unused]] auto iteration : state) {
    World world(1, settings_of(Profile::production), kDefaultStartClock);
    Journal journal;
    start_cluster(world, journal, {});
    if (const auto error = shell::run_input(world, journal, shell::add_session(world), input)) {
      return state.SkipWithError(error->en);
    }
  }
  state.SetItemsProcessed(state.iterations() * kRows);
}
BENCHMARK(import_csv)->ArgName("bulk_load")->Arg(0)->Arg(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace regionlab
