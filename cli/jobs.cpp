#include "cli/jobs.h"

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "cli/arguments.h"
#include "cli/outputs.h"
#include "lab/grading/answer_files.h"
#include "lab/grading/grader.h"
#include "lab/scenario/base_runs.h"

namespace regionlab::cli {
namespace {

std::vector<std::shared_ptr<const Scenario>> load_variants(const std::string& name, const Selection& selection) {
  if (to_lower(name).ends_with(".db")) {
    throw InputError(text("'{}' is named like a recording. Open it with `regionlab show` or `regionlab-gui`.",
                          "'{}' 看起来是录制文件，请用 `regionlab show` 或 `regionlab-gui` 打开。", name));
  }
  ScenarioSource source = find_scenario(name);
  source.overrides = selection.overrides;
  source.disabled = selection.disabled;
  std::vector<std::string> variants;
  for (const std::string& wanted : selection.variants) {
    variants.push_back(wanted == "all" ? "base" : wanted);
    if (wanted == "all") variants.append_range(load_scenario(source)->variants);
  }
  if (variants.empty()) variants.emplace_back();
  std::vector<std::shared_ptr<const Scenario>> scenarios;
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    if (std::find(variants.begin(), variant, *variant) != variant) continue;
    source.variant = *variant;
    const auto scenario = load_scenario(source);
    scenarios.push_back(selection.answer ? grading::with_answer(*scenario, grading::read_answer(*selection.answer))
                                         : scenario);
  }
  return scenarios;
}

}  // namespace

std::vector<Job> plan_jobs(const Selection& selection) {
  std::vector<Job> jobs;
  for (const std::string& name : selection.scenarios) {
    const auto variants = load_variants(name, selection);
    const auto base_runs = std::make_shared<BaseRuns>(variants);
    for (const auto& scenario : variants) {
      const auto [first, last] = parse_seeds(selection.seeds.value_or(std::to_string(scenario->seed)));
      require_few_enough(std::ssize(jobs) + 1, last - first);
      for (std::int64_t nth = 0; nth <= last - first; ++nth) {
        jobs.push_back({scenario, static_cast<std::uint64_t>(first + nth), base_runs});
      }
    }
  }
  return jobs;
}

std::vector<std::string> inputs_of(const std::vector<Job>& jobs) {
  std::vector<std::string> paths;
  const Scenario* previous = nullptr;
  for (const Job& job : jobs) {
    if (std::exchange(previous, job.scenario.get()) != job.scenario.get())
      paths.append_range(inputs_of(job.scenario->source));
  }
  return paths;
}

void require_few_enough(std::int64_t runs, std::int64_t and_more) {
  if (and_more <= kMaxRuns - runs) return;
  throw InputError(text("That is more than {} runs. Give fewer seeds.", "运行次数超过了 {}，请减少种子数。",
                        format_count(kMaxRuns)));
}

}  // namespace regionlab::cli
