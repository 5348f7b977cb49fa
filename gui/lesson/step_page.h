// The body of the lesson's pane: one step, as far as the learner has come in it.
#pragma once

#include <optional>
#include <vector>

#include "gui/lesson/column.h"
#include "lab/lesson/player.h"

namespace regionlab::gui {

struct StepPage {
  const lesson::Lesson& lesson;
  const lesson::Page& page;
  lesson::Player& player;             // for choices and ticks
  std::vector<lesson::Edit>& drafts;  // of the page's edits
  double seconds_thinking = 0;

  // What the learner has asked for
  bool wants_run = false;
  bool wants_solution = false;
  // Where each part that appears later begins, for scrolling to it
  float top_of_goals = 0, top_of_hint = 0, top_of_outcome = 0;

  void draw(Column& column);

 private:
  const lesson::Step& step() const { return lesson.steps[page.step]; }
  void draw_question(Column& column) const;
  void draw_points(Column& column);
  void draw_prediction(Column& column);
  void draw_option(Column& column, std::size_t index);
  void draw_goals(Column& column);
  void draw_edits(Column& column);
  void draw_hints(Column& column);
  void draw_result(Column& column) const;
};

inline constexpr double kSecondsToAnswer = 30;

// In scorecard.cpp
void draw_grade(Column& column, const grading::Grade& grade, bool is_model);
void draw_trial(Column& column, const lesson::Step& step, const lesson::Page& page);
// Text on a tint, after the icon of its tone.
void draw_remark(Column& column, Tone tone, Words words, std::span<const Text> details = {});

}  // namespace regionlab::gui
