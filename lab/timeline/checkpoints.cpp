#include "lab/timeline/checkpoints.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace regionlab {
namespace {

constexpr double kOtherBranchDiscount = 0.25;

bool leads_to(const Run& run, std::span<const Input> inputs) {
  const std::vector<Input>& given = run.inputs();
  const auto is_same = [](const Input& left, const Input& right) {
    return left.moment == right.moment && left.text == right.text;
  };
  if (given.size() > inputs.size() || !std::ranges::equal(given, inputs.first(given.size()), is_same)) return false;
  return given.size() == inputs.size() || run.moment() <= inputs[given.size()].moment;
}

std::int64_t shared_file_bytes(const Run& left, const Run& right) {
  const dfs::FileSystem& files = left.world().files();
  std::int64_t shared = 0;
  for (const dfs::FileId id : files.files_under("/hbase")) {
    const dfs::File* twin = right.world().files().find(id);
    if (twin != nullptr) shared += std::min(files.find(id)->bytes.size(), twin->bytes.size());
  }
  return shared;
}

}  // namespace

Checkpoints::Checkpoints(const Run& origin, const CheckpointPolicy& policy)
    : policy_(policy), kept_{{origin, origin.memory()}} {}

const Run& Checkpoints::latest(std::span<const Input> inputs, Duration time) const {
  std::size_t index = kept_.size() - 1;
  while (index > 0 && (kept_[index].run.now() > time || !leads_to(kept_[index].run, inputs))) --index;
  return kept_[index].run;
}

// Of those in the run's own past, the run itself left out.
std::size_t Checkpoints::latest_before(const Run& run) const {
  const auto is_in_past = [&](const Run& other) {
    return &other != &run && other.moment() <= run.moment() && leads_to(other, run.inputs());
  };
  std::size_t index = kept_.size() - 1;
  while (index > 0 && !is_in_past(kept_[index].run)) --index;
  return index;
}

std::int64_t Checkpoints::steps_until_due(const Run& run) const {
  const std::int64_t done = run.moment().steps - kept_[latest_before(run)].run.moment().steps;
  return policy_.steps_apart - done % policy_.steps_apart;
}

void Checkpoints::offer(const Run& run) {
  const Moment here = run.moment();
  const Moment last = kept_[latest_before(run)].run.moment();
  if (here.steps - last.steps < policy_.steps_apart && here.time - last.time < policy_.time_apart) return;

  const auto place =
      std::ranges::upper_bound(kept_, here, {}, [](const Checkpoint& kept) { return kept.run.moment(); });
  const auto index = static_cast<std::size_t>(place - kept_.begin());
  kept_.insert(place, {run});
  weigh(index);
  weigh(index + 1);
  // The newest stays even if it alone is over the budget: it shares nearly all with the run, and so costs little.
  while (kept_.size() > 2 && (kept_.size() > policy_.max_count || memory() > policy_.memory_budget)) {
    const std::size_t victim = least_useful(run);
    kept_.erase(kept_.begin() + static_cast<std::ptrdiff_t>(victim));
    weigh(victim);
  }
}

void Checkpoints::weigh(std::size_t index) {
  if (index >= kept_.size()) return;
  const Run& run = kept_[index].run;
  kept_[index].memory = std::max<std::int64_t>(run.memory() - shared_file_bytes(run, kept_[index - 1].run), 0);
}

// A checkpoint is worth the replay that it saves, divided by its distance from the playhead.
std::size_t Checkpoints::least_useful(const Run& playhead) const {
  std::size_t victim = 1;
  double lowest = std::numeric_limits<double>::max();
  for (std::size_t index = 1; index < kept_.size(); ++index) {
    const Run& run = kept_[index].run;
    const std::int64_t saved = run.moment().steps - kept_[latest_before(run)].run.moment().steps;
    const std::int64_t distance = std::abs(run.moment().steps - playhead.moment().steps);
    if (run.moment() == playhead.moment() && leads_to(run, playhead.inputs())) continue;
    double worth = static_cast<double>(saved) / static_cast<double>(distance + 1);
    if (!leads_to(run, playhead.inputs())) worth *= kOtherBranchDiscount;
    if (worth < lowest) {
      lowest = worth;
      victim = index;
    }
  }
  return victim;
}

std::int64_t Checkpoints::memory() const {
  std::int64_t total = 0;
  for (const Checkpoint& kept : kept_) total += kept.memory;
  return total;
}

}  // namespace regionlab
