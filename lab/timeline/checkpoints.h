// Copies of a run from which to replay. They belong to no branch: one serves every history that passes through it.
//
// Landmarks lie evenly along all that has been played, so that no seek is long. They are taken on the first pass only,
// because a replay writes its own copy of every byte, which a checkpoint would keep alive. Between them, a few passing
// checkpoints follow the playhead, so that small steps back are shorter still.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

struct CheckpointPolicy {
  // A landmark is taken after this much work, and a passing one after this much time.
  std::int64_t steps_apart = 20'000;
  Duration time_apart = 500_ms;
  // For the landmarks, and with them the run itself. Past either limit they move further apart. A run that needs
  // most of the budget by itself may have half as much again.
  std::int64_t memory_budget = 900 * kMegabyte;
  std::size_t most_landmarks = 256;
  std::size_t most_passing = 4;
};

inline bool is_same_input(const Input& left, const Input& right) {
  return left.moment == right.moment && left.text == right.text;
}

// A run that is only kept. Copies of a timeline share it.
using KeptRun = std::shared_ptr<const Run>;

class Checkpoints {
 public:
  // The origin is never evicted.
  Checkpoints(const Run& origin, const CheckpointPolicy& policy);

  const Run& origin() const { return *kept_.front().run; }
  // The latest that a run given `inputs` passes through at or before `time`. It lasts until the next offer().
  const Run& latest(std::span<const Input> inputs, Duration time) const;
  // From this time on a passing checkpoint is due, and after this many steps perhaps a landmark.
  Moment next_due(const Run& run) const;
  // Keeps a copy if one is due, and then evicts down to the limits.
  void offer(const Run& run);

  const CheckpointPolicy& policy() const { return policy_; }
  std::size_t count() const { return kept_.size(); }
  std::vector<KeptRun> runs() const;
  // Of the landmarks; an estimate.
  std::int64_t memory() const;

 private:
  struct Checkpoint {
    KeptRun run;
    bool is_landmark = false;
    // Since the landmark before it.
    std::int64_t steps = 0;
    std::int64_t memory = 0;
  };

  std::size_t latest_before(const Run& run, bool only_landmarks) const;
  std::size_t next_landmark(std::size_t index) const;
  void weigh(std::size_t index);
  void thin_landmarks(std::int64_t memory_budget);
  void drop_passing(Moment playhead);

  CheckpointPolicy policy_;
  std::int64_t landmarks_apart_;  // in steps
  std::vector<Checkpoint> kept_;  // by moment
};

}  // namespace regionlab
