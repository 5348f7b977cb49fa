// `regionlab interview`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/layout.h"
#include "cli/lesson/dialogue.h"
#include "cli/lesson/handout.h"
#include "cli/outputs.h"
#include "cli/parallel.h"
#include "lab/lesson/practice.h"
#include "lab/lesson/wording.h"

namespace regionlab::cli {
namespace {

struct InterviewFlags {
  lesson::InterviewPlan plan;
  std::optional<std::int64_t> seed;
  std::optional<std::string> export_path;
};

void export_page(std::vector<std::shared_ptr<const lesson::Lesson>> questions, const std::string& path,
                 const Style& style) {
  require_safe_outputs({{"--export", path}}, {});
  std::ranges::sort(questions, {}, [](const auto& question) {
    return std::tuple(question->number == 0, question->number, question->name);
  });
  std::vector<lesson::Rehearsal> rehearsals;
  ProgressBar bar(questions.size());
  in_parallel(
      questions.size(), 0, [&](std::size_t index) { return rehearse(questions[index]); },
      [&](lesson::Rehearsal rehearsal) {
        rehearsals.push_back(std::move(rehearsal));
        bar.show(rehearsals.size());
        return true;
      });
  bar.clear();
  replace_file(path, handout(rehearsals, style.language));
  fmt::println("{}",
               style(Ink::plain, text("Wrote {}. Questions: {}.", "已写入 {}，共 {} 题。", path, questions.size())));
}

void sum_up(const lesson::Sitting& sitting, const Style& style) {
  if (sitting.scores.empty()) return;
  std::vector<TableRow> rows;
  for (std::size_t index = 0; index < sitting.scores.size(); ++index) {
    const lesson::Score score = sitting.scores[index];
    rows.push_back({sitting.was_missed(index) ? TableCell{"✗", Ink::red} : TableCell{"✓", Ink::green},
                    {fmt::format("{:g}/{:g}", score.earned, score.possible)},
                    {sitting.questions[index]->name, Ink::dim},
                    {sitting.questions[index]->title.in(style.language)}});
  }
  fmt::print("{}{}", heading(tell_score(*sitting.questions.front(), sitting.total()), style),
             table_of(rows, style.palette));
  fmt::print(
      "\n{}",
      paragraph(
          {"`regionlab lesson play NAME` goes through one in full. Missed ones come back under `regionlab interview "
           "--review`.",
           "`regionlab lesson play 名称` 可以完整学习某一题。答得不好的题会出现在 `regionlab interview --review` 中。"},
          Ink::dim, 0, style));
}

int practise(const InterviewFlags& options, const Style& style) {
  lesson::Progress progress(options.export_path && !options.plan.review ? "" : lesson::default_progress_path());
  report_trouble(progress, style);
  lesson::InterviewPlan plan = options.plan;
  plan.seed = options.seed;
  lesson::Sitting sitting = begin_sitting(plan, progress);
  if (sitting.questions.empty()) {
    if (options.export_path) throw InputError(excuse_for_no_questions(plan));
    fmt::print("{}", paragraph(excuse_for_no_questions(plan), Ink::plain, 0, style));
    return kPassed;
  }
  if (options.export_path) {
    export_page(sitting.questions, *options.export_path, style);
    return kPassed;
  }
  fmt::println("{}", style(Ink::dim, {"Type :quit to stop, or :help.", "输入 :quit 结束，输入 :help 查看帮助。"}));
  for (bool goes_on = true; goes_on && sitting.has_more();) {
    fmt::print("{}", heading(caption_of(sitting), style));
    lesson::Player player(sitting.questions[sitting.scores.size()]);
    Dialogue dialogue(player, progress, style);
    if (plan.minutes) dialogue.skip_walkthrough();
    goes_on = dialogue.run();
    if (has_an_outcome(player)) sitting.scores.push_back(player.score());
  }
  if (sitting.minutes_left().value_or(1) <= 0) fmt::print("{}", heading({"Time is up.", "时间到。"}, style));
  sum_up(sitting, style);
  report_trouble(progress, style);
  return kPassed;
}

}  // namespace

void add_interview_command(Command program) {
  const auto options = std::make_shared<InterviewFlags>();
  const Command command = program.add_command("interview", {"Practise interview questions", "练习面试题"});
  std::vector<std::string> topics;
  for (const lesson::Label& topic : lesson::interview_topics()) topics.emplace_back(topic.name);
  command
      .add("--topic", options->plan.topic, fmt::to_string(fmt::join(topics, "|")),
           {"Only these questions", "只练习这个主题"})
      .one_of(topics);
  command
      .add("--minutes", options->plan.minutes, "N",
           {"A mock interview of this length: random order, and no walkthroughs",
            "限时模拟面试：题目顺序随机，跳过演示环节"})
      .between(1, 600);
  command.add_flag("--review", options->plan.review,
                   {"Only those that you missed last time", "只练习上次答得不好的题"});
  command.add("--seed", options->seed, "N", {"Shuffle them, the same way each time", "按此种子打乱顺序，每次相同"})
      .between(0, INT64_MAX);
  command.add("--export", options->export_path, "FILE.html",
              {"Write them as one printable page instead", "不练习，而是导出为一页可打印的网页"});
  command.add_example("regionlab interview --topic keys",
                      {"The questions on row keys, each with its proof", "练习行键方面的题目，每题都有演示"});
  command.add_example("regionlab interview --minutes 20", {"A mock interview", "限时模拟面试"});
  command.add_example("regionlab interview --export questions.html --lang zh",
                      {"A handout in Chinese", "导出中文讲义"});
  command.on_run([=] { return practise(*options, {program.language(), Palette(stdout)}); });
}

}  // namespace regionlab::cli
