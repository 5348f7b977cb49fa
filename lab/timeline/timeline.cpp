#include "lab/timeline/timeline.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"

namespace regionlab {
namespace {

// Of two runs with one history.
bool is_ahead(const Run& run, const Run& other) {
  return std::pair(run.moment(), run.inputs().size()) > std::pair(other.moment(), other.inputs().size());
}

}  // namespace

Timeline::Timeline(const Run& origin, std::vector<Input> inputs, const CheckpointPolicy& policy)
    : run_(origin),
      checkpoints_(origin, policy),
      branches_{{.inputs = std::move(inputs)}},
      furthest_(checkpoints_.runs()),
      due_(checkpoints_.next_due(run_)) {
  seek({});
}

Timeline Timeline::retraced_from(const Run& origin) const {
  Timeline retraced(origin, {}, checkpoints_.policy());
  retraced.branches_ = branches_;
  retraced.furthest_.resize(branches_.size(), KeptRun(retraced.furthest_.front()));
  retraced.current_ = current_;
  for (std::size_t index = 0; index < branches_.size(); ++index) {
    retraced.branches_[index].retraced = reach(index);
    for (Input& input : retraced.branches_[index].inputs) input.moment = {input.moment.time};
  }
  return retraced;
}

const Run& Timeline::furthest(std::size_t branch) const {
  return branch == current_ && is_ahead(run_, *furthest_[branch]) ? run_ : *furthest_[branch];
}

Duration Timeline::parting_of(std::size_t branch, std::size_t other) const {
  const std::vector<Input>& left = branches_[branch].inputs;
  const std::vector<Input>& right = branches_[other].inputs;
  const auto [own, theirs] = std::ranges::mismatch(left, right, is_same_input);
  return std::min(own == left.end() ? Duration::forever() : own->moment.time,
                  theirs == right.end() ? Duration::forever() : theirs->moment.time);
}

std::vector<KeptRun> Timeline::kept_runs() const {
  std::vector<KeptRun> runs = checkpoints_.runs();
  runs.append_range(furthest_);
  runs.push_back(std::make_shared<const Run>(run_));
  return runs;
}

void Timeline::keep_furthest() {
  if (is_ahead(run_, *furthest_[current_])) furthest_[current_] = std::make_shared<const Run>(run_);
}

void Timeline::restore(const Run& run) {
  run_ = run;
  due_ = checkpoints_.next_due(run_);
}

std::optional<Duration> Timeline::goal() const { return goal_ ? std::optional(goal_->time) : std::nullopt; }

void Timeline::seek(Duration time) {
  time = std::max(time, Duration{});
  const Run* start = &checkpoints_.latest(inputs(), time);
  const KeptRun tip = furthest_[current_];
  if (tip->now() <= time && is_ahead(*tip, *start)) start = tip.get();
  if (time < run_.now() || is_ahead(*start, run_)) {
    keep_furthest();
    restore(*start);
  }
  goal_ = {time};
  found_ = 0;
}

void Timeline::run_until(EventTest test, Duration limit) {
  goal_ = {std::max(limit, run_.now()), test};
  found_ = 0;
}

void Timeline::step_back(EventTest test) {
  const auto& events = run_.journal().events();
  const Duration from = std::min(run_.now(), goal().value_or(run_.now()));
  std::size_t count = events.partition_point([&](const Event& event) { return run_.since_zero(event.time) < from; });
  while (count > 0 && !test(events[count - 1])) --count;
  seek(count == 0 ? Duration{} : run_.since_zero(events[count - 1].time));
}

void Timeline::switch_to(std::size_t branch, Duration time) {
  keep_furthest();
  current_ = branch;
  time = std::min(time, std::max(furthest_[branch]->now(), branches_[branch].retraced));
  restore(checkpoints_.latest(inputs(), time));
  seek(time);
}

bool Timeline::work(std::int64_t max_steps) {
  try {
    const std::int64_t first_step = run_.moment().steps;
    for (std::int64_t left = max_steps; goal_ && left > 0; left = max_steps - (run_.moment().steps - first_step)) {
      advance(std::min(left, due_.steps - run_.moment().steps));
      if (!is_checkpoint_due()) continue;
      checkpoints_.offer(run_);
      due_ = checkpoints_.next_due(run_);
    }
  } catch (...) {
    goal_.reset();
    restore(checkpoints_.latest(inputs(), run_.now()));  // it stopped in the middle of a step
    throw;
  }
  return !goal_;
}

// Far from the goal, a passing checkpoint would be dropped again before anyone had used it.
bool Timeline::is_checkpoint_due() const {
  const bool is_near_goal = !goal_ || goal_->time - run_.now() <= checkpoints_.policy().time_apart;
  return run_.moment().steps >= due_.steps || (is_near_goal && run_.now() >= due_.time);
}

// As far as the next input, at most.
void Timeline::advance(std::int64_t max_steps) {
  const std::size_t given = run_.inputs().size();
  // A halt just short of the goal leaves a checkpoint there, however little work a quiet stretch takes.
  const Duration halt = goal_->time - checkpoints_.policy().time_apart;
  const Duration time = run_.now() < halt ? halt : goal_->time;
  const bool input_is_due = given < inputs().size() && inputs()[given].moment.time <= time;
  if (!advance_watching(input_is_due ? inputs()[given].moment : Moment{time}, max_steps)) return;
  if (input_is_due) {
    branches_[current_].inputs[given].moment = run_.moment();  // a retraced one had only its time
    run_.give(inputs()[given]);
  } else if (time == goal_->time) {
    goal_.reset();
  }
}

// False if the steps ran out, or if the awaited event came, which brings the goal forward to its time.
bool Timeline::advance_watching(Moment moment, std::int64_t max_steps) {
  if (goal_->test == nullptr) return run_.advance_to(moment, max_steps);
  for (std::size_t seen = run_.journal().events().size(); max_steps > 0; --max_steps) {
    const bool arrived = run_.advance_to(moment, 1);
    for (const auto& events = run_.journal().events(); seen < events.size(); ++seen) {
      if (!goal_->test(events[seen])) continue;
      found_ = events[seen].id;
      goal_ = {run_.now()};
      return false;
    }
    if (arrived) return true;
  }
  return false;
}

void Timeline::type(const std::string& text) {
  cancel();
  work();
  const bool has_future = is_ahead(*furthest_[current_], run_) || inputs().size() > run_.inputs().size();
  if (has_future) {
    keep_furthest();
    std::size_t parent = current_;
    while (branches_[parent].fork > run_.now()) parent = branches_[parent].parent;
    branches_.push_back({std::string(trim(text)), parent, run_.now(), run_.inputs()});
    furthest_.push_back(std::make_shared<const Run>(run_));
    current_ = branches_.size() - 1;
  }
  branches_[current_].inputs.push_back(run_.input_of(text));
  cancel();
}

}  // namespace regionlab
