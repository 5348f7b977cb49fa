// `regionlab compare`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/compare_report.h"
#include "cli/html/comparison_page.h"
#include "cli/jobs.h"
#include "cli/outputs.h"
#include "cli/parallel.h"
#include "lab/results/sweep.h"
#include "lab/scenario/base_runs.h"

namespace regionlab::cli {
namespace {

constexpr std::size_t kMaxContenders = 200;

struct CompareOptions {
  Selection selection;
  std::vector<std::string> sweeps;
  std::int64_t jobs = 0;
  bool json = false;
  std::optional<std::string> report;
};

using Varied = decltype(Contender::varied);

struct Plan {
  std::vector<Job> jobs;
  std::vector<Varied> varied;  // by job
};

void require_readable(std::size_t contenders) {
  if (contenders <= kMaxContenders) return;
  throw InputError(text("That is more than {} runs to compare. Give fewer values or variants.",
                        "要对比的运行超过了 {} 次，请减少取值或变体。", kMaxContenders));
}

std::vector<Varied> combinations_of(const std::vector<std::string>& sweeps) {
  std::vector<Varied> combinations(1);
  for (const std::string& written : sweeps) {
    const Sweep sweep = parse_sweep(written);
    if (std::ranges::contains(combinations.front(), sweep.path, &Varied::value_type::first)) {
      throw InputError(text("--vary {} is given twice. List all its values in one.",
                            "--vary {} 出现了两次，请把所有取值写在一处。", sweep.path));
    }
    require_readable(combinations.size() * sweep.values.size());
    std::vector<Varied> longer;
    for (const Varied& combination : combinations) {
      for (const std::string& value : sweep.values) longer.emplace_back(combination).emplace_back(sweep.path, value);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

Plan plan_of(const CompareOptions& options) {
  Selection selection = options.selection;
  // One run alone would have nothing to be compared with.
  if (selection.scenarios.size() == 1 && options.sweeps.empty() && selection.variants.size() <= 1) {
    selection.variants.insert(selection.variants.begin(), selection.variants.empty() ? "all" : "base");
  }
  Plan plan;
  for (const Varied& combination : combinations_of(options.sweeps)) {
    selection.overrides = options.selection.overrides;
    for (const auto& [path, value] : combination) selection.overrides.push_back(fmt::format("{}={}", path, value));
    plan.jobs.append_range(plan_jobs(selection));
    plan.varied.resize(plan.jobs.size(), combination);
    require_readable(plan.jobs.size());
  }
  if (plan.jobs.size() < 2) {
    throw InputError(
        {"That is one run, with nothing to compare it with. Give another scenario or variant, or values to try, "
         "as in --vary cluster.servers=3,6.",
         "只有一次运行，无从对比。请再指定一个场景或变体，或给出要尝试的取值，如 --vary cluster.servers=3,6。"});
  }
  return plan;
}

// The last step of a path says enough, unless it is a setting or another path ends alike.
std::string short_path(const std::string& path, const Varied& varied) {
  const std::string step = path.substr(path.rfind('.') + 1);
  const auto ends_alike = [&](const auto& other) { return other.first.ends_with('.' + step); };
  const bool is_plain = path.starts_with("workloads.") || path.starts_with("cluster.");
  return is_plain && std::ranges::count_if(varied, ends_alike) == 1 ? step : path;
}

std::string label_of(const Plan& plan, std::size_t index) {
  const Job& job = plan.jobs[index];
  const auto varies = [&](auto&& part_of) {
    return std::ranges::any_of(plan.jobs, [&](const Job& other) { return part_of(other) != part_of(job); });
  };
  std::vector<std::string> parts;
  if (varies([](const Job& each) { return each.scenario->source.origin; })) {
    parts.push_back(name_of(job.scenario->source));
  } else if (varies([](const Job& each) { return each.scenario->source.variant; }) || plan.varied[index].empty()) {
    parts.push_back(variant_of(job.scenario->source));
  }
  for (const auto& [path, value] : plan.varied[index])
    parts.push_back(fmt::format("{}={}", short_path(path, plan.varied[index]), value));
  return fmt::to_string(fmt::join(parts, " "));
}

int compare_scenarios(const CompareOptions& options, Language language) {
  const Plan plan = plan_of(options);
  require_safe_outputs({{"--report", options.report}}, inputs_of(plan.jobs));
  std::vector<const Scenario*> scenarios;
  scenarios.reserve(plan.jobs.size());
  for (const Job& job : plan.jobs) scenarios.push_back(job.scenario.get());
  const Comparison comparison(scenarios);

  struct Measured {
    Contender contender;
    Comparison::Column column;
    html::Pictures pictures;
  };
  Contest contest;
  std::vector<Comparison::Column> columns;
  std::vector<html::Pictures> pictures;
  ProgressBar progress(plan.jobs.size());
  in_parallel(
      plan.jobs.size(), static_cast<std::size_t>(options.jobs),
      [&](std::size_t index) {
        const Job& job = plan.jobs[index];
        const Ending ending = job.base_runs->finish(job.scenario, job.seed);
        Measured measured{
            {label_of(plan, index), plan.varied[index], {job.scenario, ending, job.base_runs->verdict_of(ending)}},
            comparison.measure(ending.observed())};
        if (options.report) measured.pictures = html::pictures_of(ending.observed().run, measured.contender, index);
        return measured;
      },
      [&](Measured measured) {
        contest.contenders.push_back(std::move(measured.contender));
        columns.push_back(std::move(measured.column));
        pictures.push_back(std::move(measured.pictures));
        progress.show(columns.size());
        return true;
      });
  progress.clear();
  contest.rows = comparison.rows(columns);

  fmt::print("{}", options.json ? json_report(contest, language) : text_report(contest, {language, Palette(stdout)}));
  if (options.report) replace_file(*options.report, html::comparison_page(contest, pictures, language));
  const bool passed =
      std::ranges::all_of(contest.contenders, [](const Contender& each) { return each.result.verdict.passed; });
  return passed ? kPassed : kFailed;
}

}  // namespace

void add_compare_command(Command program) {
  const auto options = std::make_shared<CompareOptions>();
  const Command command = program.add_command(
      "compare", {"Put scenarios, variants or values side by side", "并排对比场景、变体或不同取值"});
  add_selection(command, options->selection).between(0, INT64_MAX);
  command.add(
      "--vary", options->sweeps, "PATH=V1,V2,...",
      {"A run for each value; if repeated, for each combination", "每个取值运行一次；重复指定时，每种组合运行一次"});
  command.add_flag("--json", options->json, {"One JSON object for each run, on a line", "每次运行输出一行 JSON"});
  add_report(command, options->report);
  add_jobs(command, options->jobs);
  command.add_example("regionlab compare time-first-keys",
                      {"A scenario against its variants", "对比一个场景和它的各个变体"});
  command.add_example("regionlab compare wal-replay --vary zookeeper.session.timeout=3000,9000",
                      {"Two values of a setting", "对比某个配置项的两个取值"});
  command.add_example(
      "regionlab compare wal-replay --vary 'workloads.clicks.key={now}_{seq},{hex(crc32(seq), 4)}_{seq}'",
      {"Two row keys under the same load", "在同样的负载下对比两种行键"});
  command.on_run([=] { return compare_scenarios(*options, program.language()); });
}

}  // namespace regionlab::cli
