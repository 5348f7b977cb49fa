#include "lab/timeline/checkpoints.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <tuple>
#include <utility>

#include "lab/timeline/footprint.h"

namespace regionlab {
namespace {

bool leads_to(const Run& run, std::span<const Input> inputs) {
  const std::vector<Input>& given = run.inputs();
  if (given.size() > inputs.size()) return false;
  if (given.size() < inputs.size() && run.moment() > inputs[given.size()].moment) return false;
  // Branches share their beginnings, so they are told apart sooner from the end.
  return std::ranges::equal(std::views::reverse(given), std::views::reverse(inputs.first(given.size())), is_same_input);
}

}  // namespace

Checkpoints::Checkpoints(const Run& origin, const CheckpointPolicy& policy)
    : policy_(policy),
      landmarks_apart_(policy.steps_apart),
      kept_{{std::make_shared<const Run>(origin), true, 0, origin.memory()}} {}

const Run& Checkpoints::latest(std::span<const Input> inputs, Duration time) const {
  std::size_t index = kept_.size() - 1;
  while (index > 0 && (kept_[index].run->now() > time || !leads_to(*kept_[index].run, inputs))) --index;
  return *kept_[index].run;
}

// Of those in the run's own past, the run itself left out.
std::size_t Checkpoints::latest_before(const Run& run, bool only_landmarks) const {
  const auto is_in_past = [&](const Checkpoint& other) {
    return (other.is_landmark || !only_landmarks) && other.run.get() != &run && other.run->moment() <= run.moment() &&
           leads_to(*other.run, run.inputs());
  };
  std::size_t index = kept_.size() - 1;
  while (index > 0 && !is_in_past(kept_[index])) --index;
  return index;
}

// In any history that passes through this checkpoint. Past the end, if there is none.
std::size_t Checkpoints::next_landmark(std::size_t index) const {
  std::size_t next = index + 1;
  while (next < kept_.size() && !(kept_[next].is_landmark && leads_to(*kept_[index].run, kept_[next].run->inputs())))
    ++next;
  return next;
}

Moment Checkpoints::next_due(const Run& run) const {
  const std::int64_t done = run.moment().steps - kept_[latest_before(run, true)].run->moment().steps;
  return {kept_[latest_before(run, false)].run->now() + policy_.time_apart,
          run.moment().steps + landmarks_apart_ - done % landmarks_apart_};
}

void Checkpoints::offer(const Run& run) {
  const Moment here = run.moment();
  const Moment last = kept_[latest_before(run, false)].run->moment();
  const auto is_further_on = [&](const Checkpoint& kept) {
    return kept.is_landmark && kept.run->moment() >= here && leads_to(run, kept.run->inputs());
  };
  const bool is_landmark = here.steps - kept_[latest_before(run, true)].run->moment().steps >= landmarks_apart_ &&
                           std::ranges::none_of(kept_, is_further_on);
  if (!is_landmark && here.time - last.time < policy_.time_apart) return;

  const auto place =
      std::ranges::upper_bound(kept_, here, {}, [](const Checkpoint& kept) { return kept.run->moment(); });
  const auto index = static_cast<std::size_t>(place - kept_.begin());
  kept_.insert(place, {std::make_shared<const Run>(run), is_landmark});
  if (is_landmark) {
    weigh(index);
    thin_landmarks(std::max(policy_.memory_budget, run.memory() * 3 / 2));
  }
  drop_passing(here);
}

void Checkpoints::weigh(std::size_t index) {
  Checkpoint& landmark = kept_[index];
  const Run& before = *kept_[latest_before(*landmark.run, true)].run;
  landmark.steps = landmark.run->moment().steps - before.moment().steps;
  landmark.memory = added_footprint(before, *landmark.run);
}

// The one goes that leaves the smallest gap. The last of a history shares nearly all with its run, and so goes last.
void Checkpoints::thin_landmarks(std::int64_t memory_budget) {
  const auto landmarks = [&] {
    return static_cast<std::size_t>(std::ranges::count(kept_, true, &Checkpoint::is_landmark));
  };
  while (landmarks() > 2 && (landmarks() > policy_.most_landmarks || memory() > memory_budget)) {
    std::size_t victim = 0;
    std::int64_t smallest_gap = INT64_MAX;
    for (std::size_t index = 1; index < kept_.size(); ++index) {
      if (!kept_[index].is_landmark) continue;
      const std::size_t next = next_landmark(index);
      const std::int64_t gap = next < kept_.size() ? kept_[index].steps + kept_[next].steps : INT64_MAX - 1;
      if (gap < smallest_gap) std::tie(victim, smallest_gap) = std::tuple{index, gap};
    }
    const std::size_t next = next_landmark(victim);
    const bool has_next = next < kept_.size();
    kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(victim));
    if (!has_next) continue;
    weigh(next - 1);
    landmarks_apart_ = std::max(landmarks_apart_, smallest_gap * 3 / 4);
  }
}

void Checkpoints::drop_passing(Moment playhead) {
  const auto distance = [&](const Checkpoint& kept) {
    return kept.is_landmark ? Duration{-1} : Duration{std::abs((kept.run->now() - playhead.time).nanos)};
  };
  if (std::cmp_greater(std::ranges::count(kept_, false, &Checkpoint::is_landmark), policy_.most_passing))
    kept_.erase(std::ranges::max_element(kept_, {}, distance));
}

std::vector<KeptRun> Checkpoints::runs() const {
  std::vector<KeptRun> runs;
  runs.reserve(kept_.size());
  for (const Checkpoint& kept : kept_) runs.push_back(kept.run);
  return runs;
}

std::int64_t Checkpoints::memory() const {
  std::int64_t total = 0;
  for (const Checkpoint& kept : kept_) total += kept.memory;
  return total;
}

}  // namespace regionlab
