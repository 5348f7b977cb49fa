// How one step stands: what the learner has done in it, and what the run has answered. Front ends draw from this.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "lab/checks/outcome.h"
#include "lab/lesson/lesson.h"

namespace regionlab::grading {
struct Grade;
}

namespace regionlab::lesson {

// What the step waits for.
enum class Phase : std::uint8_t {
  thinking,    // the learner's own answer to a question
  predicting,  // a choice
  ready,       // leave to run the result
  acting,      // its goals, or a fix
  setback,     // another try, after a fix that failed
  done,
};

struct GoalState {
  bool met = false;
  bool was_given = false;  // it held before the learner did anything
  Text wanting;            // why it is not met
  Text measured;           // what its claims come to meanwhile
};

struct Score {
  double earned = 0, possible = 0;

  void operator+=(Score more) { *this = {earned + more.earned, possible + more.possible}; }
  std::optional<double> share() const { return possible > 0 ? std::optional(earned / possible) : std::nullopt; }
};

struct Page {
  std::size_t step = 0;
  Phase phase = Phase::done;
  Values values;         // as they were after the opening
  Values result_values;  // and after the result

  std::optional<std::size_t> choice;
  std::vector<GoalState> goals;
  std::vector<bool> points;
  std::size_t hints = 0;     // that were asked for
  bool was_solved = false;   // for the learner
  bool was_skipped = false;  // so that it counts for nothing

  std::vector<Edit> edits;
  std::optional<Text> refusal;  // of what the learner asked for last
  std::shared_ptr<const grading::Grade> grade;
  double best_marks = 0;       // of the learner's own designs
  std::vector<Outcome> trial;  // of the latest fix

  // Where this run has not gone as the lesson says, because of what the learner did or a mistake of the lesson's.
  std::vector<Text> surprises;
};

Score score_of(const Step& step, const Page& page);
// What a claim of a step's fix stands for: the list item in the same place, or else the claim itself.
Text title_of_claim(const Step& step, const Page& page, std::size_t claim);
// Where to look now, with its blanks filled.
Cue cue_of(const Step& step, const Page& page);

}  // namespace regionlab::lesson
