#include "lab/lesson/practice.h"

#include <algorithm>
#include <random>

#include "base/random.h"
#include "lab/lesson/player.h"
#include "lab/lesson/shelf.h"

namespace regionlab::lesson {

bool has_an_outcome(const Player& player) {
  return player.is_finished() || (player.lesson().kind == Kind::interview && player.page().step > 0);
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

void skip_walkthrough(Player& player) {
  const std::vector<Step>& steps = player.lesson().steps;
  std::size_t index = player.page().step;
  while (index < steps.size() && steps[index].heading == Heading::step) ++index;
  if (index > player.page().step) player.skip_to(index);
}

}  // namespace regionlab::lesson
