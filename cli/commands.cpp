#include "cli/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/errors.h"
#include "base/strings.h"
#include "cli/parallel.h"
#include "cli/report.h"
#include "lab/scenario/recording.h"

namespace regionlab::cli {
namespace {

constexpr std::int64_t kMaxRuns = 1'000'000;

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
  std::error_code absent;
  if (std::filesystem::equivalent(*options.record, options.scenarios.front(), absent)) {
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

}  // namespace

std::pair<std::int64_t, std::int64_t> parse_seeds(std::string_view seeds) {
  const std::size_t dots = seeds.find("..");
  const auto first = parse_integer(seeds.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : parse_integer(seeds.substr(dots + 2));
  if (first && last && *first >= 0 && *first <= *last) return {*first, *last};
  throw InputError(text("'{}' names no seed. Write a whole number from 0 up, or a range such as 1..20.",
                        "'{}' 不是有效的种子。请写不小于 0 的整数，或 1..20 这样的范围。", seeds));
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

int list_scenarios(Language language) {
  const Style style{language, Palette(stdout)};
  for (const std::string& name : shipped_scenarios()) {
    const auto scenario = load_scenario(name);
    std::string variants;
    for (const std::string& variant : scenario->variants) variants += "  +" + variant;
    fmt::println("{} {}{}", style.palette(Ink::bold, fmt::format("{:<24}", name)), style(Ink::plain, scenario->name),
                 style.palette(Ink::dim, variants));
  }
  return kPassed;
}

int open_shell(const ShellOptions& options, const std::optional<std::string>& path,
               const std::vector<std::string>& overrides) {
  ScenarioSource source = path ? find_scenario(*path) : ScenarioSource{"regionlab shell", "duration: 1s"};
  source.overrides = overrides;
  const auto scenario = load_scenario(std::move(source));
  for (const Text& note : scenario->notes)
    fmt::println(stderr, "{}", Palette(stderr)(Ink::yellow, note.in(options.language)));
  if (path) {
    Run run(scenario, scenario->seed);
    return run_shell(run, options);
  }
  World world(scenario->seed, scenario->settings, scenario->start_time);
  Journal journal;
  start_cluster(world, journal, scenario->cluster);
  return run_shell(world, journal, options);
}

}  // namespace regionlab::cli
