// `regionlab fuzz`.
#include <fmt/format.h>

#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/fuzz_report.h"
#include "cli/parallel.h"

namespace regionlab::cli {
namespace {

// Results wait in memory for their turn, so seeds are handed out in rounds.
constexpr std::uint64_t kSeedsPerRound = 10'000;

struct FuzzOptions {
  std::optional<std::string> scenario;
  std::string seeds;
  std::int64_t jobs = 0;
  std::string shard = "1/1";
  std::vector<std::string> disabled;
  std::string out = "fuzz-failures";
  bool fail_fast = false;
  bool json = false;
};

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
  replace_file(path.string(), scenario);
  return path.string();
}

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
        std::min(kSeedsPerRound, seeds.count - done), static_cast<std::size_t>(options.jobs),
        [&](std::size_t index) { return fuzzer.try_seed(seeds[done + index], options.out); }, take);
  }
  progress.clear();
  fmt::print("{}", options.json ? json_report(summary, language) : summary_report(summary, style));
  return summary.failures.empty() ? kPassed : kFailed;
}

}  // namespace

void add_fuzz_command(Command program) {
  const auto options = std::make_shared<FuzzOptions>();
  const Command command = program.add_command(
      "fuzz", {"Search for failures under random faults, and shrink them", "在随机故障下寻找失败，并将其缩减到最简"});
  command
      .add(
          "SCENARIO", options->scenario, "",
          {"Add faults to this one (default: each seed draws its own)", "在该场景上叠加故障（默认由每个种子生成场景）"})
      .offers(offer_scenarios)
      .offers(Paths::files);
  command.add("--seeds", options->seeds, "A..B", {"The seeds to try", "要尝试的种子"}).required();
  add_jobs(command, options->jobs);
  command.add("--shard", options->shard, "I/N", {"Only this share of the seeds", "只尝试其中一个分片的种子"});
  add_disable(command, options->disabled);
  command.add("--out", options->out, "DIR",
              text("Where shrunk scenarios go (default: {})", "缩减后的场景保存到哪里（默认：{}）", options->out));
  command.add_flag("--fail-fast", options->fail_fast,
                   {"Stop at the first seed that fails", "遇到第一个失败的种子即停止"});
  command.add_flag("--json", options->json, {"Print one JSON object", "输出一个 JSON 对象"});
  command.add_example("regionlab fuzz --seeds 1..200",
                      {"Random clusters under random faults", "随机的集群加上随机的故障"});
  command.add_example("regionlab fuzz --seeds 1..200 --disable wal_sync --fail-fast",
                      {"Find a short story in which a write is lost", "找出一个丢失写入的简短场景"});
  command.add_example(
      "regionlab fuzz wal-replay --seeds 1..40 --shard 1/4",
      {"Faults on top of a scenario, on the first of four machines", "在某个场景上叠加故障，由四台机器中的第一台运行"});
  command.on_run([=] { return fuzz_seeds(*options, program.language()); });
}

}  // namespace regionlab::cli
