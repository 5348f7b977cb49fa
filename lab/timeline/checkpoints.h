// Copies of a run from which to replay. They belong to no branch: one serves every history that passes through it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

struct CheckpointPolicy {
  // One is taken after this much work, and near the playhead also after this much time.
  std::int64_t steps_apart = 20'000;
  Duration time_apart = 500_ms;
  std::int64_t memory_budget = kGigabyte;
  std::size_t max_count = 256;
};

class Checkpoints {
 public:
  // The origin is never evicted.
  Checkpoints(const Run& origin, const CheckpointPolicy& policy);

  // The latest that a run given `inputs` passes through at or before `time`. It lasts until the next offer().
  const Run& latest(std::span<const Input> inputs, Duration time) const;
  // How far the run may go before it should be offered again.
  std::int64_t steps_until_due(const Run& run) const;
  // Keeps a copy if one is due, and then evicts down to the budget, thinning most where the run is furthest away.
  void offer(const Run& run);

  const CheckpointPolicy& policy() const { return policy_; }
  std::size_t count() const { return kept_.size(); }
  // An upper estimate.
  std::int64_t memory() const;

 private:
  struct Checkpoint {
    Run run;
    std::int64_t memory = 0;  // less the files that it shares with the one before it
  };

  std::size_t latest_before(const Run& run) const;
  void weigh(std::size_t index);
  std::size_t least_useful(const Run& playhead) const;

  CheckpointPolicy policy_;
  std::vector<Checkpoint> kept_;  // by moment
};

}  // namespace regionlab
