// The course of a lesson: from a step's opening, past its prediction and its goals, to its result, and back.
#include "lab/lesson/player.h"

#include <algorithm>

#include "base/errors.h"
#include "lab/lesson/soundness.h"
#include "lab/lesson/staging.h"

namespace regionlab::lesson {

Player::Player(std::shared_ptr<const Lesson> lesson, PlayerOptions options)
    : lesson_(std::move(lesson)), options_(std::move(options)) {
  require_sound(*lesson_);
  enter(0);
}

Player Player::fork() const {
  invariant(!is_working(), "chores refer to the player that queued them");
  return {*this};
}

void Player::enter(std::size_t index) {
  const Step& entered = lesson_->steps[index];
  const std::optional<Setup>& setup = entered.opening.action.setup;
  if (setup) now_.unedited = scenario_of(*lesson_, *setup);
  now_.page = {.step = index,
               .goals = std::vector<GoalState>(entered.goals.size()),
               .points = std::vector<bool>(entered.points.size()),
               .was_skipped = index < skip_to_};
  if (setup) {
    const bool edits_all = entered.is_marked() && entered.editable.empty();
    now_.page.edits = values_at(*now_.unedited, edits_all ? now_.unedited->editable : entered.editable);
    then_start(now_.unedited, setup->seed);
  }
  then_open();
  then([this] {
    Phase& phase = now_.page.phase;
    phase = step().is_question()    ? Phase::thinking
            : step().prediction     ? Phase::predicting
            : !step().goals.empty() ? Phase::acting
            : step().result         ? Phase::ready
                                    : Phase::done;
    tick_goals(timeline().run());
    for (GoalState& goal : now_.page.goals) goal.was_given = goal.met;
    visits_.push_back({now_});
    conclude_if_met();
  });
}

void Player::then_open() {
  then_perform(step().opening.action);
  then_assess(step().opening.action, inquiry_of_opening(*lesson_, step()), &Page::values);
  then([this] {
    const Run& run = timeline().run();
    now_.began = run.now();
    now_.inputs_before = run.inputs();
    now_.events_before.clear();
    for (const Goal& goal : step().goals) {
      now_.events_before.push_back(goal.event ? count_events(event_of(*goal.event, run.scenario(), now_.notes), run)
                                              : 0);
    }
  });
}

void Player::choose(std::size_t option) {
  if (!is_working() && page().phase == Phase::predicting && option < step().prediction->options.size()) {
    now_.page.choice = option;
  }
}

void Player::toggle_point(std::size_t point) {
  if (!is_working() && page().phase == Phase::done && point < page().points.size()) now_.page.points[point].flip();
}

void Player::ask_for_hint() {
  if (!is_working()) now_.page.hints = std::min(page().hints + 1, step().hints.size());
}

void Player::proceed() {
  if (!chores_.empty() || is_finished_) return;
  switch (page().phase) {
    case Phase::thinking: now_.page.phase = Phase::done; break;
    case Phase::predicting:
      if (page().choice) pass_prediction();
      break;
    case Phase::ready: conclude(); break;
    case Phase::acting:
      if (step().has_fix()) then_judge_fix();
      break;
    case Phase::setback: retry(); break;
    case Phase::done: turn_page();
  }
}

void Player::pass_prediction() {
  if (step().goals.empty()) return conclude();
  now_.page.phase = Phase::acting;
  tick_goals(timeline().run());
  conclude_if_met();
}

void Player::conclude() {
  if (step().result) {
    const Action& action = step().result->action;
    if (action.setup) then_start(scenario_of(*lesson_, *action.setup), action.setup->seed);
    then_perform(action);
    then_assess(action, inquiry_of_result(*lesson_, step()), &Page::result_values);
  }
  then([this] { now_.page.phase = Phase::done; });
}

void Player::turn_page() {
  is_finished_ = page().step + 1 == lesson_->steps.size();
  if (is_finished_) return;
  visits_.back().end = now_;
  // The learner's look into the past is no place to go on from.
  const bool has_only_looked = timeline().run().now() < now_.began && learners_start(timeline().run()) == now_.began;
  if (has_only_looked && !(step().result && step().result->action.moves())) restore(visits_.back().start);
  enter(page().step + 1);
}

void Player::carry_on() {
  if (!chores_.empty()) return;
  if (page().phase == Phase::acting || page().phase == Phase::setback) return solve();
  if (page().phase == Phase::predicting) {
    const std::vector<Option>& options = step().prediction->options;
    now_.page.choice = std::ranges::find(options, true, &Option::right) - options.begin();
  }
  proceed();
}

void Player::skip_to(std::size_t index) {
  skip_to_ = std::min(index, lesson_->steps.size() - 1);
  if (is_skipping() && (!chores_.empty() || page().phase != Phase::done)) now_.page.was_skipped = true;
}

bool Player::has_moved_on() const {
  if (visits_.size() <= page().step) return false;
  const Situation& start = visits_.back().start;
  if (std::ranges::any_of(start.page.goals, &GoalState::was_given)) return false;  // it would only move on again
  return page().phase != start.page.phase || page().edits != start.page.edits ||
         timeline().run().inputs().size() != start.inputs_before.size();
}

void Player::back() {
  if (is_working() || std::exchange(is_finished_, false) || !can_go_back()) return;
  skip_to_ = 0;
  if (has_moved_on()) return restore(visits_.back().start);
  visits_.pop_back();
  restore(*visits_.back().end);
}

void Player::restore(const Situation& situation) {
  const bool is_fresh = situation.scenario != now_.scenario;
  now_ = situation;
  scene_ = {.from = timeline().run().now(), .is_fresh = is_fresh};
}

void Player::show(Duration from, std::optional<double> speed) {
  if (!scene_) scene_ = {from};
  scene_->from = std::min(scene_->from, from);
  if (speed) scene_->speed = speed;
}

void Player::take_over(const Timeline& learners) {
  if (is_working()) return;
  const Run& own = timeline().run();
  const Run& theirs = learners.run();
  const bool has_typed_on =
      theirs.inputs().size() > own.inputs().size() && theirs.now() >= own.now() &&
      std::ranges::mismatch(own.inputs(), theirs.inputs(), is_same_input).in1 == own.inputs().end();
  if (is_own(learners) && (has_typed_on || page().phase == Phase::acting)) {
    now_.timeline = learners;
    now_.timeline->cancel();
  } else if (!is_own(learners) || theirs.moment() != own.moment()) {
    show(own.now());
  }
}

bool Player::hides_the_cause() const {
  if (lesson_->kind != Kind::drill) return false;
  const auto fix = std::ranges::find_if(lesson_->steps, &Step::has_fix);
  return &step() < &*fix || (&step() == &*fix && (page().phase != Phase::done || visits_.size() <= page().step));
}

Score Player::score() const {
  Score total;
  for (std::size_t index = 0; index <= page().step; ++index) {
    if (lesson_->kind == Kind::interview && !lesson_->steps[index].is_question()) continue;
    total += score_of(lesson_->steps[index], index < page().step ? visits_[index].end->page : page());
  }
  return total;
}

}  // namespace regionlab::lesson
