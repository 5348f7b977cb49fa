#include "lab/lesson/practice.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/random.h"
#include "lab/lesson/player.h"
#include "lab/lesson/shelf.h"

namespace regionlab::lesson {

bool has_an_outcome(const Player& player) {
  return player.is_finished() ||
         (player.lesson().kind == Kind::interview && player.page().step > 0 && player.score().possible > 0);
}

std::size_t step_to_resume(const Lesson& lesson, const Progress& progress) {
  const Standing standing = progress.standing(lesson);
  if (lesson.kind != Kind::lesson || !lesson.is_shipped || standing.finished) return 0;
  return static_cast<std::size_t>(std::clamp<std::int64_t>(standing.step, 1, std::ssize(lesson.steps)) - 1);
}

bool was_missed(const Standing& standing) { return standing.score && *standing.score < 0.66; }

std::vector<std::shared_ptr<const Lesson>> pick_questions(const InterviewPlan& plan, const Progress& progress) {
  std::vector<std::shared_ptr<const Lesson>> questions;
  for (const auto& lesson : shipped_lessons()) {
    if (lesson->kind != Kind::interview || (!plan.topic.empty() && lesson->topic != plan.topic)) continue;
    if (!plan.review || was_missed(progress.standing(*lesson))) questions.push_back(lesson);
  }
  if (plan.seed || plan.minutes) {
    Random(plan.seed.value_or(std::random_device{}()), "interview").shuffle(questions);
  } else {
    std::ranges::stable_partition(questions, [&](const auto& lesson) { return !progress.standing(*lesson).finished; });
  }
  return questions;
}

Text excuse_for_no_questions(const InterviewPlan& plan) {
  if (!plan.review) return {"There is no question on this topic.", "这个主题下没有题目。"};
  return {
      "There is nothing to review. A question comes back here when you have made fewer than two thirds of its points.",
      "没有需要复习的题目。答到的要点不足三分之二的题目，会出现在这里。"};
}

std::optional<double> Sitting::minutes_left() const {
  const std::chrono::duration<double, std::ratio<60>> spent = std::chrono::steady_clock::now() - began;
  return plan.minutes.transform([&](std::int64_t minutes) { return static_cast<double>(minutes) - spent.count(); });
}

Score Sitting::total() const {
  Score sum;
  for (const Score score : scores) sum += score;
  return sum;
}

Sitting begin_sitting(const InterviewPlan& plan, const Progress& progress) {
  return {plan, pick_questions(plan, progress), std::chrono::steady_clock::now()};
}

Text caption_of(const Sitting& sitting) {
  const std::size_t number = sitting.scores.size() + 1;
  const std::optional<double> left = sitting.minutes_left();
  if (!left) return text("Question {} of {}", "第 {} 题，共 {} 题", number, sitting.questions.size());
  if (*left <= 0) return text("Question {} · the last", "第 {} 题 · 最后一题", number);
  return text("Question {} · {:.0f} min left", "第 {} 题 · 还剩 {:.0f} 分钟", number, std::ceil(*left));
}

void skip_walkthrough(Player& player) {
  const std::vector<Step>& steps = player.lesson().steps;
  std::size_t index = player.page().step;
  while (index < steps.size() && steps[index].heading == Heading::step) ++index;
  if (index > player.page().step) player.skip_to(index);
}

}  // namespace regionlab::lesson
