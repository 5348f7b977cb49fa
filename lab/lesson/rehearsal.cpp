#include "lab/lesson/rehearsal.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/errors.h"
#include "lab/grading/grader.h"
#include "lab/lesson/errand.h"
#include "lab/lesson/player.h"
#include "lab/lesson/staging.h"

namespace regionlab::lesson {
namespace {

constexpr std::uint64_t kDrillSeeds = 4;
// Nobody scrubs through a rehearsal, and each checkpoint keeps files alive that the run has done with.
constexpr CheckpointPolicy kFewCheckpoints{.steps_apart = 1'000'000, .time_apart = 60_min};

void collect_lines(Player& player, std::vector<ShellLine>& lines) {
  player.finish_work();
  if (const std::optional<Scene> scene = player.take_scene()) {
    lines.append_range(lines_to_tell(player.timeline().run(), scene->from, player.lesson().kind == Kind::drill));
  }
}

class Checker {
 public:
  void play(Player& player) {
    for (player.finish_work(); !player.is_finished(); player.finish_work()) {
      if (player.page().phase == Phase::acting) {
        try_all_ways(player);
        continue;
      }
      if (player.page().phase == Phase::done) review(player);
      player.carry_on();
    }
  }

  void add(const Text& fault) {
    if (!std::ranges::contains(faults_, fault)) faults_.push_back(fault);
  }
  std::vector<Text> take() { return std::move(faults_); }

 private:
  void add(const std::string& place, const Text& why) { add(text("{}: {}", "{}：{}", place, why)); }

  void review(const Player& player) {
    for (const Text& surprise : player.page().surprises) add(surprise);
    for (std::size_t index = 0; index < player.step().goals.size(); ++index) {
      if (!player.page().goals[index].was_given) continue;
      add(player.step().goals[index].place,
          {"This goal is met before the learner has done anything.", "学习者还什么都没做，这个目标就已经达成了。"});
    }
  }

  static bool meets(const Player& before, const Attempt& attempt, std::size_t goal) {
    Player trial = before.fork();
    trial.attempt(attempt);
    trial.finish_work();
    if (trial.step().has_fix()) trial.proceed();
    trial.finish_work();
    return trial.page().goals[goal].met;
  }

  void try_all_ways(Player& player) {
    const Player before = player.fork();
    player.solve();
    player.finish_work();
    const Duration took = player.timeline().run().now() - before.timeline().run().now();
    const bool only_waits = !before.step().has_fix() && took > 0_s && player.is_own(before.timeline());
    const Attempt nothing{.script = only_waits ? fmt::format("sleep {:.6f}", took.seconds()) : ""};
    for (std::size_t index = 0; index < before.step().goals.size(); ++index) {
      const Goal& goal = before.step().goals[index];
      if (goal.marks) try_failing_answers(goal, before.timeline().run().scenario());
      if (!goal.solution.empty() && !goal.marks && !before.page().goals[index].met && meets(before, nothing, index)) {
        add(goal.place,
            {"Doing nothing meets this as well as the solution does.", "什么都不做，也能和解法一样达成它。"});
      }
      for (const Attempt& wrong : goal.wrong) {
        if (meets(before, wrong, index))
          add(wrong.place, {"This is listed as wrong, but it works.", "它被列为错误做法，却奏效了。"});
      }
    }
  }

  void try_failing_answers(const Goal& goal, const Scenario& challenge) {
    const grading::Grader grader(std::make_shared<const Scenario>(challenge));
    if (static_cast<double>(*goal.marks) != grader.out_of()) {
      add(goal.place,
          text("`marks` must be the scenario's full marks, {}.", "`marks` 必须是该场景的满分 {}。", grader.out_of()));
    }
    for (const Answer& answer : sample_answers(challenge).failing) {
      // The worst seed counts, so the first that loses a mark settles it.
      std::uint64_t seed = grading::kFirstSeed;
      while (seed <= grading::kLastSeed && grader.grade(answer, seed, seed).score >= grader.out_of()) ++seed;
      if (seed > grading::kLastSeed)
        add(answer.origin, {"This bad answer earns full marks.", "这个错误答案得了满分。"});
    }
  }

  std::vector<Text> faults_;
};

void check_emphasis(const Lesson& lesson, const Prose& prose, std::vector<Text>& faults) {
  const auto has_stars = [](const Span& span) { return !span.code && span.text.contains("**"); };
  for (const Block& block : prose) {
    for (const Rich& cell : block.cells) {
      if (std::ranges::none_of(cell.en, has_stars) && std::ranges::none_of(cell.zh, has_stars)) continue;
      faults.push_back(text("{}:{}: Here or in the translation, ** makes nothing bold. Put punctuation outside it.",
                            "{}:{}：此处或其译文中的 ** 没有起到加粗作用。请把标点移到 ** 之外。", lesson.origin,
                            block.line));
    }
  }
}

}  // namespace

Rehearsal rehearse(const std::shared_ptr<const Lesson>& lesson, std::optional<std::uint64_t> seed) {
  Rehearsal rehearsal{lesson};
  Player player(lesson, {.seed = seed, .checkpoints = kFewCheckpoints});
  while (!player.is_finished()) {
    Rehearsal::Played& played = rehearsal.steps.emplace_back();
    collect_lines(player, played.opening);
    Values at_first = player.page().values;  // an edit would put its own numbers into the opening
    while (player.page().phase != Phase::done) {
      player.carry_on();
      collect_lines(player, played.afterwards);
    }
    played.page = player.page();
    played.page.values = std::move(at_first);
    player.proceed();
  }
  return rehearsal;
}

std::vector<std::optional<std::uint64_t>> seeds_to_check(const Lesson& lesson) {
  if (lesson.kind != Kind::drill) return {std::nullopt};
  std::vector<std::optional<std::uint64_t>> seeds;
  for (std::uint64_t seed = 1; seed <= kDrillSeeds; ++seed) seeds.emplace_back(seed);
  return seeds;
}

std::optional<std::uint64_t> seed_to_play(const Lesson& lesson) {
  const auto seeds = seeds_to_check(lesson);
  return seeds[std::random_device{}() % seeds.size()];
}

std::vector<Text> check_run(const std::shared_ptr<const Lesson>& lesson, std::optional<std::uint64_t> seed) {
  Checker checker;
  try {
    Player player(lesson, {.seed = seed, .checkpoints = kFewCheckpoints});
    checker.play(player);
  } catch (const InputError& error) {
    checker.add(error.message());
  }
  return checker.take();
}

std::vector<Text> check_text(const Lesson& lesson) {
  std::vector<Text> faults = lesson.translation_faults;
  if (lesson.is_shipped && !lesson.is_translated) {
    faults.push_back(
        text("{}: The translation, {}.zh.md, is missing.", "{}：缺少译文 {}.zh.md。", lesson.origin, lesson.name));
  }
  for (const Step& step : lesson.steps) {
    check_emphasis(lesson, step.opening.prose, faults);
    if (step.result) check_emphasis(lesson, step.result->prose, faults);
    for (const Prose& hint : step.hints) check_emphasis(lesson, hint, faults);
    for (const Goal& goal : step.goals) check_emphasis(lesson, goal.prose, faults);
    if (!step.prediction) continue;
    for (const Option& option : step.prediction->options) check_emphasis(lesson, option.explanation, faults);
  }
  return faults;
}

}  // namespace regionlab::lesson
