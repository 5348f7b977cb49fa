// `regionlab lesson list | show | play | check`.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/errors.h"
#include "base/strings.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/layout.h"
#include "cli/lesson/dialogue.h"
#include "cli/lesson/pages.h"
#include "cli/parallel.h"
#include "lab/lesson/practice.h"
#include "lab/lesson/rehearsal.h"
#include "lab/lesson/shelf.h"
#include "lab/lesson/wording.h"

namespace regionlab::cli {
namespace {

using lesson::Lesson;

struct LessonFlags {
  std::string kind;
  std::string name;
  std::vector<std::string> names;
  std::optional<std::int64_t> seed;
  std::int64_t step = 1;
  std::int64_t jobs = 0;
};

TableCell mark_of(const Lesson& lesson, const lesson::Standing& standing) {
  if (!standing.finished)
    return {standing.step > 0 ? fmt::format("{}/{}", standing.step, lesson.steps.size()) : "", Ink::yellow};
  const bool was_missed = lesson.kind == lesson::Kind::interview && lesson::was_missed(standing);
  return was_missed ? TableCell{"✗", Ink::red} : TableCell{"✓", Ink::green};
}

int list(const LessonFlags& options, const Style& style) {
  const lesson::Progress progress(lesson::default_progress_path());
  report_trouble(progress, style);
  std::vector<TableRow> rows;
  for (const auto& lesson : lesson::shipped_lessons()) {
    if (!options.kind.empty() && label_of(lesson->kind).name != options.kind) continue;
    rows.push_back({{.words = lesson->name, .ink = Ink::bold, .gap = 0},
                    {caption_of(*lesson).in(style.language), Ink::dim},
                    mark_of(*lesson, progress.standing(*lesson)),
                    {lesson->title.in(style.language)}});
  }
  fmt::print("{}", table_of(rows, style.palette));
  return kPassed;
}

std::string tell_lines(const std::vector<ShellLine>& lines, const Style& style) {
  std::string told = lines.empty() ? "" : "\n";
  for (const ShellLine& line : lines) told += tell_shell_line(line, style);
  return told;
}

int show(const LessonFlags& options, const Style& style) {
  const lesson::Rehearsal rehearsal = rehearse(lesson::load_lesson(options.name), options.seed);
  const Lesson& lesson = *rehearsal.lesson;
  std::string page = title_page(lesson, style);
  for (const auto& played : rehearsal.steps) {
    const lesson::Step& step = lesson.steps[played.page.step];
    PagePrinter printer(lesson, played.page, style);
    page += printer.heading() + tell_lines(played.opening, style) + printer.opening() + printer.points();
    if (step.prediction) page += printer.prediction();
    page += printer.goals();
    for (std::size_t hint = 0; hint < step.hints.size(); ++hint) page += printer.hint(hint);
    page += printer.edits() + tell_lines(played.afterwards, style) + printer.grade() + printer.trial() +
            printer.result(true);
    page += tell_surprises(played.page.surprises, style);
  }
  fmt::print("{}", page);
  return kPassed;
}

int play(const LessonFlags& options, const Style& style) {
  const auto lesson = lesson::load_lesson(options.name);
  require_step(*lesson, static_cast<std::size_t>(options.step - 1));
  for (const Text& fault : lesson->translation_faults) warn(fault, style.language);
  lesson::Progress progress(lesson::default_progress_path());
  lesson::Player player(lesson,
                        {.seed = options.seed ? static_cast<std::uint64_t>(*options.seed) : seed_to_play(*lesson)});
  player.skip_to(static_cast<std::size_t>(options.step - 1));
  const bool has_finished = Dialogue(player, progress, style).run();
  report_trouble(progress, style);
  if (!has_finished) {
    fmt::println("\n{}",
                 style(Ink::dim, text("Stopped at step {0} of {1}. To go on: regionlab lesson play {2} --step {0}",
                                      "停在第 {0} 步，共 {1} 步。继续学习：regionlab lesson play {2} --step {0}",
                                      player.page().step + 1, lesson->steps.size(), options.name)));
    return kPassed;
  }
  fmt::println("\n{}  {}", style(Ink::green, {"✓ Finished", "✓ 已完成"}),
               style(Ink::plain, tell_score(*lesson, player.score())));
  if (const auto next = lesson_after(*lesson)) {
    fmt::println(
        "{}", style(Ink::dim, text("Next: regionlab lesson play {}", "下一个：regionlab lesson play {}", next->name)));
  }
  return kPassed;
}

// A folder stands for the lessons in it and below it.
std::vector<std::shared_ptr<const Lesson>> lessons_to_check(const std::vector<std::string>& names) {
  namespace fs = std::filesystem;
  if (names.empty()) return {std::from_range, lesson::shipped_lessons()};
  std::vector<std::shared_ptr<const Lesson>> lessons;
  for (const std::string& name : names) {
    std::vector<std::string> paths;
    std::error_code error;
    for (const fs::path& path : fs::recursive_directory_iterator(name, error)) {
      if (to_lower(path.extension().string()) == ".md") paths.push_back(path.string());
    }
    std::ranges::sort(paths);
    for (const std::string& path : paths.empty() ? std::vector{name} : paths) {
      auto lesson = lesson::load_lesson(path);
      const auto is_it = [&](const auto& other) { return other->origin == lesson->origin; };
      if (std::ranges::none_of(lessons, is_it)) lessons.push_back(std::move(lesson));
    }
  }
  return lessons;
}

int check(const LessonFlags& options, const Style& style) {
  const auto lessons = lessons_to_check(options.names);
  std::size_t done = 0, failed = 0;
  const auto find_faults = [&](std::size_t index) {
    std::vector<Text> faults = check_text(*lessons[index]);
    for (const std::optional<std::uint64_t> seed : seeds_to_check(*lessons[index])) {
      const std::vector<Text> more = check_run(lessons[index], seed);
      for (const Text& fault : more)
        faults.push_back(seed ? text("With seed {}, {}", "种子为 {} 时，{}", *seed, fault) : fault);
      if (!more.empty()) break;
    }
    return faults;
  };
  in_parallel(
      lessons.size(), static_cast<std::size_t>(options.jobs), find_faults, [&](const std::vector<Text>& faults) {
        const Lesson& lesson = *lessons[done++];
        failed += faults.empty() ? 0 : 1;
        fmt::println(
            "{} {}  {}", verdict_word(faults.empty(), style), style.palette(Ink::bold, lesson.name),
            style(Ink::dim,
                  text("{}, {}", "{}，{}", Phrase{label_of(lesson.kind).name, label_of(lesson.kind).one.zh},
                       lesson.is_translated ? Phrase{"en and zh", "中英双语"} : Phrase{"one language", "单语"})));
        for (const Text& fault : faults) fmt::print("{}", paragraph(fault, Ink::red, 4, style));
        std::fflush(stdout);
        return true;
      });
  fmt::println("{}", style(failed == 0 ? Ink::green : Ink::red,
                           text("{} of {} passed", "共 {1} 个，{0} 个通过", done - failed, done)));
  return failed == 0 ? kPassed : kFailed;
}

}  // namespace

void add_lesson_command(Command program) {
  const auto options = std::make_shared<LessonFlags>();
  const Command lessons =
      program.add_command("lesson", {"Lessons, myths, challenges and drills", "课程、常见误区、设计挑战与故障演练"});
  lessons.add_example("regionlab lesson list", {"What there is, and how far you have come", "查看全部内容和你的进度"});
  lessons.add_example("regionlab lesson play first-crash", {"Start with lesson 1", "从第 1 课开始"});
  lessons.add_example("regionlab lesson check my-lesson.md", {"Verify a lesson of your own", "核实自己编写的课程"});
  const auto on_run = [=](Command command, int (*action)(const LessonFlags&, const Style&)) {
    command.on_run([=] { return action(*options, {program.language(), Palette(stdout)}); });
  };
  const auto add_name_and_seed = [=](Command command) {
    command
        .add("NAME", options->name, "",
             {"A name from the list, a lesson's number, or the path of a .md file",
              "列表中的名称、课程编号，或 .md 文件的路径"})
        .required()
        .offers(offer_lessons)
        .offers(Paths::files);
    command
        .add("--seed", options->seed, "N",
             {"In a drill, it picks the victim and the time", "在故障演练中，它决定故障的对象和时间"})
        .between(0, INT64_MAX);
  };
  on_run(lessons, list);

  const Command lister = lessons.add_command("list", {"List them, with your progress", "列出全部内容及你的进度"});
  std::vector<std::string> kinds;
  for (const lesson::Label& kind : lesson::kinds()) kinds.emplace_back(kind.name);
  lister.add("--kind", options->kind, "lesson|myth|interview|challenge|drill", {"Only these", "只列出这一类"})
      .one_of(kinds);
  lister.add_example("regionlab lesson list --kind myth", {"Only the myths", "只列出常见误区"});
  on_run(lister, list);

  const Command shower =
      lessons.add_command("show", {"Print one for reading, with its answers", "打印全文（含答案）以供阅读"});
  add_name_and_seed(shower);
  shower.add_example("regionlab lesson show first-crash --lang zh",
                     {"Lesson 1 in Chinese, to prepare a class", "打印第 1 课的中文全文，用于备课"});
  on_run(shower, show);

  const Command player = lessons.add_command("play", {"Play one in the terminal", "在终端中学习"});
  add_name_and_seed(player);
  player.add("--step", options->step, "N", {"Start at this step", "从这一步开始"}).between(1, INT32_MAX);
  player.add_example("regionlab lesson play first-crash", {"Lesson 1", "学习第 1 课"});
  player.add_example("regionlab lesson play first-crash --step 3", {"Go on where you stopped", "从上次停下的地方继续"});
  on_run(player, play);

  const Command checker = lessons.add_command(
      "check", {"Play them by their solutions, and verify what they say", "按解法自动运行，并核实其中的每个结论"});
  checker
      .add("NAME", options->names, "",
           {"Names, files or folders (default: all that are shipped)", "名称、文件或目录（默认检查全部内置内容）"})
      .offers(offer_lessons)
      .offers(Paths::files);
  add_jobs(checker, options->jobs);
  checker.add_example("regionlab lesson check my-course/",
                      {"Every lesson in a folder, before the class meets them", "上课之前，核实某个目录下的全部课程"});
  on_run(checker, check);
}

}  // namespace regionlab::cli
