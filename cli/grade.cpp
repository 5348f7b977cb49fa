// `regionlab grade`.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/errors.h"
#include "base/files.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/grade_report.h"
#include "cli/jobs.h"
#include "cli/outputs.h"
#include "cli/parallel.h"

namespace regionlab::cli {
namespace {

using grading::Grade;

struct GradeOptions {
  std::string scenario;
  std::vector<std::string> answers;
  std::string seeds = fmt::format("{}..{}", grading::kFirstSeed, grading::kLastSeed);
  std::optional<std::string> time_limit, csv;
  std::int64_t jobs = 0;
  bool json = false;
};

Duration time_limit_of(const GradeOptions& options) {
  if (!options.time_limit) return grading::kTimeLimit;
  if (const auto limit = parse_duration(*options.time_limit, 1_s); limit > 0_s) return *limit;
  throw InputError(text("--time-limit cannot be '{:.40}'. It takes a time such as 30s or 5m.",
                        "--time-limit 不能是 '{:.40}'，应为时长，如 30s 或 5m。", *options.time_limit));
}

// Each seed of each answer is a job of its own, so that a single answer uses every core too.
void grade_all(const grading::Grader& grader, const std::vector<grading::AnswerFile>& files,
               const GradeOptions& options, auto&& take) {
  const auto [first, last] = parse_seeds(options.seeds);
  require_few_enough(1, last - first);
  const auto each = static_cast<std::size_t>(last - first + 1);
  require_few_enough(0, static_cast<std::int64_t>(each * files.size()));
  // By answer: a job in which it was refused. Its later ones could change nothing, and may each take the whole time
  // limit.
  std::vector<std::atomic<std::size_t>> refused_in(files.size());
  for (auto& job : refused_in) job = SIZE_MAX;
  const auto grade_one = [&](std::size_t job) -> std::optional<Grade> {
    if (job > refused_in[job / each]) return std::nullopt;
    const std::uint64_t seed = static_cast<std::uint64_t>(first) + job % each;
    try {
      Grade grade = grader.grade(grading::read_answer(files[job / each].path), seed, seed);
      if (grade.refusal) refused_in[job / each] = job;
      return grade;
    } catch (const InputError& unreadable) {
      return grader.refuse(unreadable.message());
    }
  };
  ProgressBar progress(each * files.size());
  std::optional<Grade> worst;
  std::size_t done = 0;
  in_parallel(each * files.size(), static_cast<std::size_t>(options.jobs), grade_one, [&](std::optional<Grade> grade) {
    if (grade && (!worst || grade->is_worse_than(*worst))) worst = std::move(grade);
    if (++done % each == 0) {
      progress.clear();
      take(Marked{files[done / each - 1], *std::exchange(worst, std::nullopt)});
    }
    progress.show(done);
    return true;
  });
  progress.clear();
}

int grade_answers(const GradeOptions& options, Language language) {
  const grading::Grader grader(load_scenario(options.scenario), time_limit_of(options));
  const Scenario& challenge = grader.challenge();
  const grading::AnswerFiles files = grading::find_answers(options.answers, options.scenario);
  std::vector<std::string> inputs = inputs_of(challenge.source);
  for (const grading::AnswerFile& file : files.found) inputs.push_back(file.path);
  require_safe_outputs({{"--csv", options.csv}}, inputs);
  for (const std::string& path : files.skipped) {
    if (options.csv && is_same_file(path, *options.csv)) continue;
    warn(text("{} is not graded: it is no plain file that ends in .yaml or .yml.",
              "{} 未评分：它不是扩展名为 .yaml 或 .yml 的普通文件。", path),
         language);
  }

  const Style style{language, Palette(stdout)};
  std::vector<Marked> all;
  grade_all(grader, files.found, options, [&](Marked marked) {
    fmt::print("{}", options.json ? json_report(marked, challenge, language)
                                  : (all.empty() ? "" : "\n") + text_report(marked, files.found.size() == 1, style));
    std::fflush(stdout);
    all.push_back(std::move(marked));
  });
  if (!options.json) fmt::print("{}", class_report(all, challenge, style));
  if (options.csv) replace_file(*options.csv, csv_report(all, challenge, language));
  return std::ranges::all_of(all, &Grade::is_perfect, &Marked::grade) ? kPassed : kFailed;
}

}  // namespace

void add_grade_command(Command program) {
  const auto options = std::make_shared<GradeOptions>();
  const Command command = program.add_command("grade", {"Mark answers to a challenge", "给挑战的答案评分"});
  command
      .add("SCENARIO", options->scenario, "",
           {"A challenge: a path, or a name such as orders", "挑战：文件路径，或 orders 这样的名称"})
      .required()
      .offers(offer_challenges)
      .offers(Paths::files);
  command.add("ANSWER", options->answers, "", {"YAML files, or folders of them", "YAML 文件，或存放它们的目录"})
      .required()
      .offers(Paths::files);
  command.add("--seeds", options->seeds, "A..B",
              text("Run each answer on these; the worst counts (default: {})",
                   "每份答案都用这些种子运行，取最差的成绩（默认：{}）", options->seeds));
  command.add("--time-limit", options->time_limit, "TIME",
              text("The real time that one run may take (default: {})", "单次运行的真实耗时上限（默认：{}）",
                   format_duration(grading::kTimeLimit)));
  command.add("--csv", options->csv, "FILE", {"Write the marks as a spreadsheet", "把成绩写成表格"});
  command.add_flag("--json", options->json, {"One JSON object for each answer, on a line", "每份答案输出一行 JSON"});
  add_jobs(command, options->jobs);
  command.add_example("regionlab grade orders my-answer.yaml", {"Your own answer, with the reason for each lost mark",
                                                                "给自己的答案评分，并说明每处扣分的原因"});
  command.add_example("regionlab grade orders homework/ --csv marks.csv",
                      {"A class's homework, as a spreadsheet", "批改全班作业，并生成成绩表"});
  command.on_run([=] { return grade_answers(*options, program.language()); });
}

}  // namespace regionlab::cli
