// The past of a timeline's current branch, played again on a copy, a slice at a time. It is for what the journal does
// not keep, such as the memory of a server just before it crashed. The timeline may move on meanwhile.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "lab/timeline/timeline.h"

namespace regionlab {

class Flashback {
 public:
  // Begins at a checkpoint from which nothing that happens at `time` or later is missed.
  Flashback(const Timeline& timeline, Duration time);
  // Begins at a run that has had none of these inputs yet.
  Flashback(Run origin, std::vector<Input> inputs) : inputs_(std::move(inputs)), run_(std::move(origin)) {}

  // Each takes at most `max_steps`, and is true once it has arrived. None goes back.
  bool advance_to(Moment moment, std::int64_t max_steps);
  // To just before, or just after, the step that recorded an event of this branch.
  bool advance_to_before(const Event& event, std::int64_t max_steps);
  bool advance_to_after(const Event& event, std::int64_t max_steps);

  const Run& run() const { return run_; }

 private:
  bool advance_to_eve_of(const Event& event, std::int64_t max_steps);
  bool has_recorded(const Event& event) const { return run_.journal().events().size() >= event.id; }

  std::vector<Input> inputs_;
  Run run_;
};

}  // namespace regionlab
