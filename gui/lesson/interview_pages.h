// A sitting of interview questions in the lesson's pane: the form that plans it, and the page that sums it up.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "gui/lesson/column.h"
#include "lab/lesson/page.h"
#include "lab/lesson/practice.h"

namespace regionlab::gui {

struct Sitting {
  lesson::InterviewPlan plan;
  std::vector<std::shared_ptr<const lesson::Lesson>> questions;  // empty while it is being planned
  std::vector<lesson::Score> scores;                             // of those that are over
  std::chrono::steady_clock::time_point began;

  // Of a mock interview; negative once its time is up.
  std::optional<double> minutes_left() const;
  bool has_more() const { return scores.size() < questions.size() && minutes_left().value_or(1) > 0; }
};

void draw_interview_form(Column& column, lesson::InterviewPlan& plan, const lesson::Progress& progress);
// Returns the question that was clicked, to be studied in full.
std::shared_ptr<const lesson::Lesson> draw_interview_summary(Column& column, const Sitting& sitting);

}  // namespace regionlab::gui
