// A sitting of interview questions in the lesson's pane: the form that plans it, and the page that sums it up.
#pragma once

#include <memory>

#include "gui/lesson/column.h"
#include "lab/lesson/practice.h"

namespace regionlab::gui {

void draw_interview_form(Column& column, lesson::InterviewPlan& plan, const lesson::Progress& progress);
// Returns the question that was clicked, to be studied in full.
std::shared_ptr<const lesson::Lesson> draw_interview_summary(Column& column, const lesson::Sitting& sitting);

}  // namespace regionlab::gui
