// What a learner's progress is made of, and which interview questions it brings up next.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lab/lesson/lesson.h"
#include "lab/lesson/progress.h"

namespace regionlab::lesson {

class Player;

// Whether the attempt counts as made: at the end, or for an interview question once its points have been ticked.
bool has_an_outcome(const Player& player);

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

// For a mock interview: if the player is in the walkthrough, it skips to what follows.
void skip_walkthrough(Player& player);

}  // namespace regionlab::lesson
