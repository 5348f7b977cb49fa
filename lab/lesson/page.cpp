#include "lab/lesson/page.h"

#include <algorithm>

#include "lab/grading/grader.h"

namespace regionlab::lesson {

Score score_of(const Step& step, const Page& page) {
  Score score;
  if (page.was_skipped || page.phase != Phase::done) return score;
  if (step.prediction) score += {page.choice && step.prediction->options[*page.choice].right ? 1.0 : 0.0, 1};
  score += {static_cast<double>(std::ranges::count(page.points, true)), static_cast<double>(page.points.size())};
  if (step.has_fix()) score += {page.goals.front().met && !page.was_solved ? 1.0 : 0.0, 1};
  if (page.grade) score += {page.best_marks, page.grade->out_of};
  return score;
}

Text title_of_claim(const Step& step, const Page& page, std::size_t claim) {
  const Goal& fix = step.goals.front();
  Prose items = fix.prose;
  std::erase_if(items, [](const Block& block) { return block.kind != Block::Kind::item; });
  if (items.size() != fix.trial->expect.size()) return Text::verbatim(fix.trial->expect[claim].text);
  return plain(filled(items[claim].cells.front(), page.values));
}

Cue cue_of(const Step& step, const Page& page) {
  const auto over = [](Cue cue, const Cue& top, const Values& values) {
    if (!top.view.empty()) cue.view = top.view;
    if (!top.select.empty()) cue.select = filled(top.select, values);
    if (!top.point.empty()) cue.point = filled(top.point, values);
    return cue;
  };
  Cue cue = over({}, step.opening.cue, page.values);
  if (page.phase == Phase::done && step.result) {
    cue.point.clear();
    return over(cue, step.result->cue, page.result_values);
  }
  const auto open = std::ranges::find(page.goals, false, &GoalState::met);
  if (page.phase != Phase::acting || open == page.goals.end()) return cue;
  return over(cue, step.goals[static_cast<std::size_t>(open - page.goals.begin())].cue, page.values);
}

}  // namespace regionlab::lesson
