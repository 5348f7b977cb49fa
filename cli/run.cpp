// `regionlab run`.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/errors.h"
#include "base/files.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/html/page.h"
#include "cli/html/run_section.h"
#include "cli/jobs.h"
#include "cli/junit.h"
#include "cli/outputs.h"
#include "cli/parallel.h"
#include "cli/report.h"
#include "lab/results/write_recording.h"
#include "lab/scenario/base_runs.h"

namespace regionlab::cli {
namespace {

struct RunOptions {
  Selection selection;
  std::int64_t jobs = 0;
  bool json = false;
  std::optional<std::string> junit, report, record;

  bool in_full() const { return !json && (!selection.seeds || !selection.seeds->contains("..")); }
};

// All that needs the run itself is made on its thread, so that the run can go.
struct Told {
  RunResult result;
  std::string text;
  std::string section;  // of the report; only of a scenario's first seed, and of failures
  double seconds = 0;   // on the real clock
};

Told carry_out(const Job& job, bool is_first_seed, const RunOptions& options, const Style& style) {
  const auto began = std::chrono::steady_clock::now();
  const Ending ending = job.base_runs->finish(job.scenario, job.seed);
  Told told{{job.scenario, ending, job.base_runs->verdict_of(ending)}};
  told.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  const Run& run = ending.observed().run;
  if (options.record) write_recording(ending, told.result, *options.record);
  if (options.report && (is_first_seed || !told.result.verdict.passed))
    told.section = html::run_section(run, told.result);
  told.text = options.json        ? json_report(told.result, style.language)
              : options.in_full() ? full_report(run, told.result, style)
                                  : brief_report(told.result, style);
  return told;
}

// A full report has its own place for them.
void tell_new_notes(const Scenario& scenario, std::vector<Text>& told, Language language) {
  for (const Text& note : scenario.notes) {
    if (std::ranges::contains(told, note)) continue;
    warn(told.emplace_back(note), language);
  }
}

int run_jobs(const RunOptions& options, Language language, JUnit& junit) {
  const std::vector<Job> jobs = plan_jobs(options.selection);
  if (options.record && jobs.size() > 1) {
    throw InputError({"--record holds one run. Give one scenario, one variant and one seed.",
                      "--record 只能录制一次运行，请只指定一个场景、一个变体和一个种子。"});
  }
  require_safe_outputs({{"--junit", options.junit}, {"--report", options.report}, {"--record", options.record}},
                       inputs_of(jobs));
  const Style style{language, Palette(stdout)};
  Tally tally;
  html::RunsPage page;
  std::vector<Text> noted;
  in_parallel(
      jobs.size(), static_cast<std::size_t>(options.jobs),
      [&](std::size_t index) {
        return carry_out(jobs[index], index == 0 || jobs[index].scenario != jobs[index - 1].scenario, options, style);
      },
      [&](Told told) {
        if (!options.in_full()) tell_new_notes(*told.result.scenario, noted, language);
        fmt::print("{}{}", tally.runs > 0 && options.in_full() ? "\n\n" : "", told.text);
        std::fflush(stdout);
        tally.add(told.result);
        if (options.junit) junit.add(told.result, told.seconds);
        if (options.report) page.add(told.result, std::move(told.section));
        return true;
      });
  if (jobs.size() > 1 && !options.json) fmt::print("{}", tally_report(tally, style));
  if (options.junit) replace_file(*options.junit, junit.xml());
  if (options.report) replace_file(*options.report, page.html(language));
  return tally.passed == tally.runs ? kPassed : kFailed;
}

// After bad input, CI must not find the results of an earlier build, or none. The files that the command would have
// read are not known then, so nothing but such results is written over.
int run_scenarios(const RunOptions& options, Language language) {
  JUnit junit(language);
  require_safe_outputs({{"--junit", options.junit}}, options.selection.scenarios);
  try {
    return run_jobs(options, language, junit);
  } catch (const InputError& error) {
    junit.add_error(error.message());
    if (options.junit && JUnit::may_replace(*options.junit)) replace_file(*options.junit, junit.xml());
    throw;
  }
}

}  // namespace

void add_run_command(Command program) {
  const auto options = std::make_shared<RunOptions>();
  Selection& selection = options->selection;
  const Command command =
      program.add_command("run", {"Run scenarios, tell what happened, and judge them", "运行场景，讲述经过并给出结论"});
  const Argument seed = add_selection(command, selection);
  command
      .add("--seeds", selection.seeds, "A..B",
           {"One run for each seed, told in a line", "每个种子运行一次，各输出一行"})
      .excludes(seed);
  command.add("--answer", selection.answer, "FILE", {"Run a challenge with this answer", "带上这份答案运行挑战"});
  command.add_flag("--json", options->json, {"One JSON object for each run, on a line", "每次运行输出一行 JSON"});
  command.add("--junit", options->junit, "FILE",
              {"Write the results as JUnit XML, for CI", "把结果写成 JUnit XML，供 CI 使用"});
  add_report(command, options->report);
  command.add("--record", options->record, "FILE.db",
              {"Save the run for the window to open", "保存本次运行，可在窗口中打开"});
  add_jobs(command, options->jobs);
  command.add_example("regionlab run wal-replay",
                      {"The story of one run, with its findings and metrics", "一次运行的经过、诊断和指标"});
  command.add_example("regionlab run wal-replay --disable wal_replay",
                      {"See what a safeguard prevents", "看看某项保护机制防止了什么"});
  command.add_example("regionlab run wal-replay --set cluster.servers=5 --json",
                      {"Change the scenario, and read the result in a script", "修改场景，并用脚本读取结果"});
  command.add_example("regionlab run wal-replay --variant all --seeds 1..20",
                      {"Every variant on twenty seeds", "每个变体各运行 20 个种子"});
  command.add_example("regionlab run tests/*.yaml --junit results.xml --report report.html",
                      {"Your own scenarios, in CI", "在 CI 中运行自己的场景"});
  command.on_run([=] { return run_scenarios(*options, program.language()); });
}

}  // namespace regionlab::cli
