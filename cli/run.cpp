// `regionlab run`.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/parallel.h"
#include "cli/report.h"
#include "lab/scenario/recording.h"

namespace regionlab::cli {
namespace {

constexpr std::int64_t kMaxRuns = 1'000'000;

struct RunOptions {
  std::vector<std::string> scenarios;
  std::optional<std::string> seeds;  // "7" or "1..20"
  std::vector<std::string> variants;
  std::vector<std::string> overrides;
  std::vector<std::string> disabled;
  bool json = false;
  std::optional<std::string> record;
};

struct Job {
  std::shared_ptr<const Scenario> scenario;
  std::uint64_t seed = 0;
};

struct Report {
  std::string text;
  bool passed = false;
  std::vector<Text> notes;
};

std::vector<std::shared_ptr<const Scenario>> load_variants(const std::string& name, const RunOptions& options) {
  ScenarioSource source = find_scenario(name);
  std::vector<std::string> variants;
  for (const std::string& wanted : options.variants) {
    variants.push_back(wanted == "all" ? "base" : wanted);
    if (wanted == "all") variants.append_range(load_scenario(source)->variants);
  }
  if (variants.empty()) variants.emplace_back();
  source.overrides = options.overrides;
  source.disabled = options.disabled;
  std::vector<std::shared_ptr<const Scenario>> scenarios;
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    source.variant = *variant;
    if (std::find(variants.begin(), variant, *variant) == variant) scenarios.push_back(load_scenario(source));
  }
  return scenarios;
}

// Everything is loaded before anything runs, so that a slip in the last file costs no time.
std::vector<Job> plan_jobs(const RunOptions& options) {
  std::vector<Job> jobs;
  for (const std::string& name : options.scenarios) {
    for (const auto& scenario : load_variants(name, options)) {
      const auto [first, last] = parse_seeds(options.seeds.value_or(std::to_string(scenario->seed)));
      if (last - first >= kMaxRuns - std::ssize(jobs)) {
        throw InputError(text("That is more than {} runs. Give fewer seeds.", "运行次数超过了 {}，请减少种子数。",
                              format_count(kMaxRuns)));
      }
      for (std::int64_t nth = 0; nth <= last - first; ++nth)
        jobs.push_back({scenario, static_cast<std::uint64_t>(first + nth)});
    }
  }
  return jobs;
}

void require_recordable(const RunOptions& options, std::size_t runs) {
  if (runs > 1) {
    throw InputError({"--record holds one run. Give one scenario, one variant and one seed.",
                      "--record 只能记录一次运行，请只指定一个场景、一个变体和一个种子。"});
  }
  if (is_same_file(*options.record, options.scenarios.front())) {
    throw InputError(
        {"--record would overwrite the scenario. Name another file.", "--record 会覆盖场景文件，请换一个文件名。"});
  }
}

Report carry_out(const Job& job, const RunOptions& options, const Style& style, bool in_full) {
  Run run(job.scenario, job.seed);
  run.finish();
  const Verdict verdict = run.verdict();
  if (options.record) write_recording(run, *options.record);
  if (options.json) return {json_report(run, verdict, style.language), verdict.passed, job.scenario->notes};
  if (in_full) return {full_report(run, verdict, style), verdict.passed};
  return {brief_report(run, verdict, style), verdict.passed, job.scenario->notes};
}

int run_scenarios(const RunOptions& options, Language language) {
  const std::vector<Job> jobs = plan_jobs(options);
  if (options.record) require_recordable(options, jobs.size());
  const Style style{language, Palette(stdout)};
  const bool in_full = !options.seeds || !options.seeds->contains("..");
  std::size_t done = 0, passed = 0;
  std::vector<Text> noted;
  in_parallel(
      jobs.size(), 0, [&](std::size_t index) { return carry_out(jobs[index], options, style, in_full); },
      [&](const Report& report) {
        for (const Text& note : report.notes) {
          if (std::ranges::contains(noted, note)) continue;
          fmt::println(stderr, "{}", Palette(stderr)(Ink::yellow, noted.emplace_back(note).in(language)));
        }
        fmt::print("{}{}", done++ > 0 && in_full && !options.json ? "\n\n" : "", report.text);
        std::fflush(stdout);
        passed += report.passed ? 1 : 0;
        return true;
      });
  if (jobs.size() > 1 && !options.json) {
    fmt::println("\n{}", style(passed == done ? Ink::green : Ink::red,
                               text("{} of {} runs passed", "共 {1} 次运行，通过 {0} 次", passed, done)));
  }
  return passed == done ? kPassed : kFailed;
}

}  // namespace

void add_run_command(Command program) {
  const auto options = std::make_shared<RunOptions>();
  const Command command = program.add_command("run", {"Run scenarios and judge them", "运行场景并给出结论"});
  command.add("SCENARIO", options->scenarios, "", {"A path, or a name from `list`", "文件路径，或 `list` 列出的名称"})
      .required();
  const Argument seed =
      command.add("--seed", options->seeds, "N", {"In place of the scenario's seed", "代替场景中的种子"});
  command
      .add("--seeds", options->seeds, "A..B", {"One run for each seed, told in a line", "每个种子运行一次，各输出一行"})
      .excludes(seed);
  command.add("--variant", options->variants, "NAME|base|all", {"May be repeated", "可重复指定"});
  add_set(command, options->overrides);
  add_disable(command, options->disabled);
  command.add_flag("--json", options->json, {"One JSON object for each run, on a line", "每次运行输出一行 JSON"});
  command.add("--record", options->record, "FILE.db",
              {"Save the run for the window to open", "保存本次运行，可在窗口中打开"});
  command.add_examples({"regionlab run wal-replay", "regionlab run wal-replay --variant all --seeds 1..20",
                        "regionlab run wal-replay --set cluster.servers=5 --json"});
  command.on_run([=] { return run_scenarios(*options, program.language()); });
}

}  // namespace regionlab::cli
