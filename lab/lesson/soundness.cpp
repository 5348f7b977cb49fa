#include "lab/lesson/soundness.h"

#include <re2/re2.h>

#include <algorithm>

#include "lab/grading/grader.h"
#include "lab/lesson/errand.h"
#include "lab/lesson/staging.h"
#include "lab/scenario/document.h"

namespace regionlab::lesson {
namespace {

class Proofreader {
 public:
  explicit Proofreader(const Lesson& lesson) : lesson_(lesson) {}

  void read(const Step& step) {
    read(step.opening.action, inquiry_of_opening(lesson_, step));
    const Node heading{.origin = step.place};
    // Setting each path to what it holds finds one that leads nowhere.
    if (!step.editable.empty()) heading.blame([&] { edited(*scenario_, values_at(*scenario_, step.editable)); });
    for (const Goal& goal : step.goals) read(goal);
    if (step.result) read(step.result->action, inquiry_of_result(lesson_, step));
  }

 private:
  bool uses_a_note(const Written& written) const {
    return std::ranges::any_of(
        notes_, [&](const std::string& name) { return RE2::PartialMatch(written.text, "\\b" + name + "\\b"); });
  }

  void read(const Action& action, const Inquiry& inquiry) {
    if (action.setup) scenario_ = scenario_of(lesson_, *action.setup);
    for (const std::optional<Written>& place : {action.rewind, action.until}) {
      if (place && !uses_a_note(*place)) (void)Destination(*place, *scenario_, {});
    }
    for (const std::string& blank : blanks_in(action.script.value_or(Written{}).text)) {
      if (std::ranges::contains(notes_, blank)) continue;
      Node{.origin = action.script->place}.fail(text("In `do`, {{{{{}}}}} must be a `note` of an earlier part.",
                                                     "`do` 中的 {{{{{}}}}} 必须是先前用 `note` 记录的值。", blank) +
                                                did_you_mean(blank, notes_));
    }
    for (const auto& [name, what] : inquiry.notes) {
      if (!uses_a_note(what)) require_sound_blank(what, *scenario_);
      notes_.push_back(name);
    }
    for (const Written& claim : action.expect) {
      if (!uses_a_note(claim)) claim_of(claim, *scenario_, {});
    }
    for (const Written& blank : inquiry.blanks) {
      if (!uses_a_note(blank)) require_sound_blank(blank, *scenario_);
    }
  }

  void read(const Goal& goal) {
    if (goal.trial) read(*goal.trial, {});
    if (goal.event && !uses_a_note(*goal.event)) event_of(*goal.event, *scenario_, {});
    for (const Written& claim : goal.expect) {
      if (claim.text.contains("base.")) {
        Node{.origin = claim.place}.fail({"A goal cannot use `base.`. Keep the value with `note` in an earlier part.",
                                          "目标中不能使用 `base.`。请先用 `note` 记录该值。"});
      }
      if (!uses_a_note(claim)) claim_of(claim, *scenario_, {});
    }
    if (goal.marks) Node{.origin = goal.place}.blame([&] { (void)grading::Grader(scenario_); });
  }

  const Lesson& lesson_;
  std::shared_ptr<const Scenario> scenario_;
  std::vector<std::string> notes_;
};

}  // namespace

void require_sound(const Lesson& lesson) {
  Proofreader proofreader(lesson);
  for (const Step& step : lesson.steps) proofreader.read(step);
}

}  // namespace regionlab::lesson
