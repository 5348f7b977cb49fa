#include "cli/fuzz.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/fuzz_report.h"
#include "cli/parallel.h"

namespace regionlab::cli {
namespace {

// Results wait in memory for their turn, so seeds are handed out in rounds.
constexpr std::uint64_t kSeedsPerRound = 10'000;

struct SeedList {
  std::uint64_t first = 0;
  std::uint64_t stride = 1;
  std::uint64_t count = 0;

  std::uint64_t operator[](std::uint64_t index) const { return first + index * stride; }
};

// A shard has the seeds that leave its remainder, so shards may be numbered from 0 or from 1.
SeedList choose_seeds(const FuzzOptions& options) {
  const std::vector<std::string_view> parts = split(options.shard, '/');
  const std::int64_t number = parts.size() == 2 ? parse_integer(parts[0]).value_or(-1) : -1;
  const std::int64_t shards = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (number < 0 || shards < 1 || number > shards) {
    throw InputError(text("'{}' names no shard. Write I/N with I from 1 to N, as in 2/8.",
                          "'{}' 不是有效的分片。请写成 I/N，I 取 1 到 N，如 2/8。", options.shard));
  }
  const auto [first, last] = parse_seeds(options.seeds);
  const std::int64_t gap = number % shards - first % shards;
  const std::int64_t skipped = gap < 0 ? gap + shards : gap;
  if (skipped > last - first) return {};
  return {static_cast<std::uint64_t>(first + skipped), static_cast<std::uint64_t>(shards),
          static_cast<std::uint64_t>((last - first - skipped) / shards) + 1};
}

std::string save(const std::string& scenario, std::uint64_t seed, const FuzzOptions& options) {
  std::string name = options.scenario ? std::filesystem::path(*options.scenario).stem().string() + '-' : "";
  for (const std::string& safeguard : options.disabled) name += "no-" + safeguard + '-';
  const std::filesystem::path path = std::filesystem::path(options.out) / fmt::format("{}seed-{}.yaml", name, seed);
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  if (std::ofstream file(path, std::ios::binary); file << scenario << std::flush) return path.string();
  throw InputError(text("Cannot write '{}'. Give --out a folder that can be written.",
                        "无法写入 '{}'。请用 --out 指定一个可写的目录。", path.string()));
}

}  // namespace

int fuzz_seeds(const FuzzOptions& options, Language language) {
  const SeedList seeds = choose_seeds(options);
  std::vector<Safeguard> disabled;
  disabled.reserve(options.disabled.size());
  for (const std::string& name : options.disabled) disabled.push_back(parse_safeguard(name));
  const fuzz::Fuzzer fuzzer(std::move(disabled), options.scenario);

  const Style style{language, Palette(stdout)};
  FuzzSummary summary;
  ProgressBar progress(seeds.count);
  const auto goes_on = [&] { return !options.fail_fast || summary.failures.empty(); };
  const auto take = [&](fuzz::SeedResult result) {
    summary.tally.add(result.tally);
    if (result.finding) {
      const std::string path = save(result.finding->scenario, result.seed, options);
      summary.failures.push_back({result.seed, *std::move(result.finding), path});
      progress.clear();
      if (!options.json) fmt::print("{}", failure_report(summary.failures.back(), style));
      std::fflush(stdout);
    }
    progress.show(static_cast<std::uint64_t>(++summary.seeds));
    return goes_on();
  };
  for (std::uint64_t done = 0; done < seeds.count && goes_on(); done += kSeedsPerRound) {
    in_parallel(
        std::min(kSeedsPerRound, seeds.count - done), options.jobs,
        [&](std::size_t index) { return fuzzer.try_seed(seeds[done + index]); }, take);
  }
  progress.clear();
  fmt::print("{}", options.json ? json_report(summary, language) : summary_report(summary, style));
  return summary.failures.empty() ? kPassed : kFailed;
}

}  // namespace regionlab::cli
