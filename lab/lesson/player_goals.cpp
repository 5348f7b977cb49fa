// The part of a step in which the learner has the controls: goals, edits, marks and fixes.
#include <algorithm>

#include "base/errors.h"
#include "lab/grading/grader.h"
#include "lab/lesson/errand.h"
#include "lab/lesson/player.h"
#include "lab/lesson/staging.h"
#include "lab/timeline/console.h"

namespace regionlab::lesson {

// When the opening ended, unless the learner has rewound and acted before that.
Duration Player::learners_start(const Run& run) const {
  const auto own = std::ranges::mismatch(run.inputs(), now_.inputs_before, {}, &Input::moment, &Input::moment).in1;
  return own == run.inputs().end() ? now_.began : std::min(now_.began, own->moment.time);
}

bool Player::has_seen_event(std::size_t goal, const Run& run) const {
  Term event = event_of(*step().goals[goal].event, run.scenario(), now_.notes);
  const Duration start = learners_start(run);
  if (start == now_.began) return count_events(event, run) > now_.events_before[goal];
  event.window = Window{.from = start};
  return count_events(event, run) > 0;
}

void Player::tick_goals(const Run& run) {
  const Duration start = learners_start(run);
  for (std::size_t index = 0; index < step().goals.size(); ++index) {
    const Goal& goal = step().goals[index];
    GoalState& state = now_.page.goals[index];
    if (state.met || goal.trial || goal.marks) continue;
    std::optional<Text> wanting;
    const auto match = [&](const Written& pattern, Heard what) {
      if (!wanting) wanting = mismatch(pattern, page().values, heard_since(run, start, what));
    };
    state.measured = {};
    for (const Written& claim : goal.expect) {
      const Outcome outcome = glance_at(claim, run, now_.notes);
      if (!outcome.failed()) continue;
      state.measured = outcome.detail;
      wanting = text("`{}` does not hold: {}", "`{}` 不成立：{}", claim.text, outcome.detail);
    }
    if (goal.rewound && run.now() >= now_.began) wanting = {"the run has not been rewound", "运行尚未倒回"};
    if (goal.event && !has_seen_event(index, run)) {
      wanting = text("there has been no {}", "尚未发生 {}", goal.event->text);
    }
    if (goal.typed) match(*goal.typed, Heard::console_input);
    for (const Written& pattern : goal.shows) match(pattern, Heard::console_output);
    state.met = !wanting;
    state.wanting = wanting.value_or(Text{});
  }
}

void Player::conclude_if_met() {
  if (page().phase == Phase::acting && std::ranges::all_of(page().goals, &GoalState::met)) conclude();
}

void Player::watch(const Timeline& learners) {
  if (is_working() || page().phase != Phase::acting || !is_own(learners)) return;
  tick_goals(learners.run());
  const bool has_rewound = learners.run().now() < now_.began;
  if (!std::ranges::all_of(page().goals, &GoalState::met) || (is_console_busy(learners.run()) && !has_rewound)) return;
  take_over(learners);
  conclude_if_met();
}

void Player::type(const std::string& script) { attempt({.script = script}); }

void Player::edit(const std::vector<Edit>& edits) {
  if (!page().edits.empty() && page().phase == Phase::acting) attempt({.edits = edits});
}

void Player::rewind(const std::string& destination) {
  if (is_working()) return;
  now_.page.refusal.reset();
  then_perform({.rewind = Written{destination}});
  then([this] {
    if (page().phase == Phase::acting) tick_goals(timeline().run());
    conclude_if_met();
  });
}

void Player::attempt(const Attempt& attempt) {
  if (is_working() || is_finished_) return;
  then_attempt(attempt);
  then([this] { conclude_if_met(); });
}

void Player::then_attempt(const Attempt& attempt) {
  now_.page.refusal.reset();
  if (!attempt.edits.empty()) then_edit(attempt.edits);
  then_perform({.script = Written{attempt.script, attempt.place}, .may_fail = true});
  then([this] {
    if (page().phase == Phase::acting) tick_goals(timeline().run());
  });
}

void Player::then_edit(const std::vector<Edit>& edits) {
  std::vector<Edit> changes;
  for (std::size_t index = 0; index < page().edits.size(); ++index) {
    Edit& edit = now_.page.edits[index];
    const auto given = std::ranges::find(edits, edit.path, &Edit::path);
    if (given != edits.end()) edit.value = given->value;
    if (step().is_marked() || edit != visits_.back().start.page.edits[index]) changes.push_back(edit);
  }
  now_.page.surprises.clear();
  try {
    const Answer answer = step().is_marked() ? as_answer(changes) : Answer{};
    is_editing_ = true;
    then_start(step().is_marked() ? grading::with_answer(*now_.unedited, answer) : edited(*now_.unedited, changes),
               step().opening.action.setup->seed);
    then_open();
    if (step().is_marked()) then_grade(answer);
  } catch (const InputError& error) {
    is_editing_ = false;
    now_.page.refusal = naming_edits(error.message(), page().edits);
  }
}

std::vector<Edit> Player::edits_of(const Answer& answer) const {
  std::vector<std::string> paths;
  for (const Edit& edit : page().edits) paths.push_back(edit.path);
  return values_at(*grading::with_answer(*now_.unedited, answer), paths);
}

void Player::then_judge_fix() {
  const Action& trial = *step().goals.front().trial;
  then_perform(trial);
  then_inquire({.claims = trial.expect}, [this](Replies replies) {
    GoalState& fix = now_.page.goals.front();
    now_.page.surprises.append_range(replies.mistakes);
    now_.page.trial = std::move(replies.outcomes);
    const auto failed = std::ranges::find_if(page().trial, &Outcome::failed);
    fix.met = failed == page().trial.end();
    if (!fix.met) fix.wanting = text("`{}` does not hold: {}", "`{}` 不成立：{}", failed->name, failed->detail);
    if (page().was_solved) return solve_from(1);
    if (fix.met) return conclude();
    now_.page.phase = Phase::setback;
  });
}

void Player::retry() {
  Page kept = page();
  restore(visits_.back().start);
  kept.edits = page().edits;
  kept.phase = Phase::acting;
  kept.trial.clear();
  now_.page = std::move(kept);
}

void Player::solve() {
  if (!chores_.empty()) return;
  if (page().phase == Phase::predicting) return pass_prediction();
  if (page().phase != Phase::acting && page().phase != Phase::setback) return;
  if (step().has_fix()) {
    retry();
    then_attempt(step().goals.front().solution);
    then_judge_fix();
  } else {
    solve_from(0);
  }
  now_.page.was_solved = true;
}

void Player::solve_from(std::size_t index) {
  if (index == step().goals.size()) {
    for (std::size_t goal = 0; goal < index; ++goal) {
      if (page().goals[goal].met) continue;
      now_.page.surprises.push_back(text("{}: the solution does not reach this goal: {}",
                                         "{}：解法没能达成这个目标：{}", step().goals[goal].place,
                                         page().goals[goal].wanting));
    }
    return conclude();
  }
  const Goal& goal = step().goals[index];
  if (page().goals[index].met) return solve_from(index + 1);
  if (goal.rewound) then_perform({.rewind = Written{"0s", goal.place}});
  then_attempt(goal.marks ? Attempt{.edits = edits_of(sample_answers(*now_.unedited).model)} : goal.solution);
  then([this, index, &goal] {
    if (page().refusal) now_.page.goals[index].wanting = *page().refusal;
    if (goal.event && !page().goals[index].met) then_perform({.until = goal.event});
    then([this, index] {
      tick_goals(timeline().run());
      solve_from(index + 1);
    });
  });
}

}  // namespace regionlab::lesson
