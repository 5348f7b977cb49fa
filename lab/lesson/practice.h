// What a learner's progress is made of, and which interview questions it brings up next.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lab/lesson/page.h"
#include "lab/lesson/progress.h"

namespace regionlab::lesson {

class Player;

// Whether the attempt counts as made: at the end, or for an interview question once its points have been ticked.
bool has_an_outcome(const Player& player);

// Where a lesson was left, unless it has been finished. The shorter kinds start again.
std::size_t step_to_resume(const Lesson& lesson, const Progress& progress);

// Of an interview question: the latest attempt made fewer than two thirds of its points.
bool was_missed(const Standing& standing);

struct InterviewPlan {
  std::string topic;                    // empty: all
  std::optional<std::int64_t> minutes;  // a mock interview, which leaves out the walkthroughs
  bool review = false;                  // only those that were missed
  std::optional<std::uint64_t> seed;
};

// A seed or a mock interview shuffles them. Otherwise new ones come first, and the most often asked before the rest.
std::vector<std::shared_ptr<const Lesson>> pick_questions(const InterviewPlan& plan, const Progress& progress);
// Why there are none.
Text excuse_for_no_questions(const InterviewPlan& plan);

// Questions, asked one after another.
struct Sitting {
  InterviewPlan plan;
  std::vector<std::shared_ptr<const Lesson>> questions;
  std::chrono::steady_clock::time_point began;
  std::vector<Score> scores;  // of those that are over

  // Of a mock interview; negative once its time is up. The question that is under way may then be finished.
  std::optional<double> minutes_left() const;
  bool has_more() const { return scores.size() < questions.size() && minutes_left().value_or(1) > 0; }
  bool was_missed(std::size_t question) const { return lesson::was_missed({.score = scores[question].share()}); }
  Score total() const;
};
Sitting begin_sitting(const InterviewPlan& plan, const Progress& progress);
// "Question 3 of 12", or with the time that is left.
Text caption_of(const Sitting& sitting);

// For a mock interview: if the player is in the walkthrough, it skips to what follows.
void skip_walkthrough(Player& player);

}  // namespace regionlab::lesson
