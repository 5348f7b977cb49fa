// A run that can be rewound and branched. Going back restores a checkpoint and replays the inputs from there.
//
// Seeking only sets a goal. work() moves towards it a slice at a time, so that a window can keep drawing meanwhile. At
// its goal, the playhead is past everything that happens at that very time. Times count from the run's time zero.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lab/scenario/run.h"
#include "lab/timeline/checkpoints.h"

namespace regionlab {

using EventTest = bool (*)(const Event& event);

struct Branch {
  std::string name;  // the input that began it; empty for the first
  std::size_t parent = 0;
  Duration fork;
  std::vector<Input> inputs;  // those before the fork too
  Duration retraced;          // how far it had been played in the scenario that it was carried over from
};

class Timeline {
 public:
  // The inputs are those of a recording, and lie in the future.
  explicit Timeline(const Run& origin, std::vector<Input> inputs = {}, const CheckpointPolicy& policy = {});

  // The same branches in a changed scenario, each input at its old time. None has been played yet.
  Timeline retraced_from(const Run& origin) const;

  // Setting a goal
  void seek(Duration time);
  // To the next event that passes the test, or else to the limit.
  void run_until(EventTest test, Duration limit);
  // To the latest such event before now, or else to time zero.
  void step_back(EventTest test);
  // To that time in another branch, or as far as it has been played.
  void switch_to(std::size_t branch, Duration time);
  void cancel() { seek(run_.now()); }

  // True once the goal is reached. If the run throws, the playhead falls back to a checkpoint first.
  bool work(std::int64_t max_steps = INT64_MAX);
  // Types shell text at the playhead. If this branch already has a future, that is kept, and a new branch begins.
  void type(const std::string& text);

  const Run& run() const { return run_; }
  // The same history somewhat earlier, by which to measure rates: a checkpoint at least `by` before the playhead.
  const Run& earlier(Duration by) const { return checkpoints_.latest(run_.inputs(), run_.now() - by); }
  std::optional<Duration> goal() const;
  // The event at which the latest run_until() stopped, or 0.
  EventId found() const { return found_; }

  const std::vector<Branch>& branches() const { return branches_; }
  std::size_t current_branch() const { return current_; }
  // Of the current branch, those that lie ahead too.
  const std::vector<Input>& inputs() const { return branches_[current_].inputs; }
  // A branch as far as it has been played. Its journal only ever grows.
  const Run& furthest(std::size_t branch) const;
  Duration reach(std::size_t branch) const { return std::max(furthest(branch).now(), branches_[branch].retraced); }
  // All that happens before this time is the same in both.
  Duration parting_of(std::size_t branch, std::size_t other) const;
  const Run& origin() const { return checkpoints_.origin(); }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  // They hold nearly all of its memory, so whoever keeps them past the timeline's end can free that bit by bit.
  std::vector<KeptRun> kept_runs() const;

 private:
  struct Goal {
    Duration time;
    EventTest test = nullptr;
  };

  void keep_furthest();
  void restore(const Run& run);
  bool is_checkpoint_due() const;
  void advance(std::int64_t max_steps);
  bool advance_watching(Moment moment, std::int64_t max_steps);

  Run run_;
  Checkpoints checkpoints_;
  std::vector<Branch> branches_;
  std::vector<KeptRun> furthest_;  // by branch; the current one's lags while the playhead is ahead of it
  std::size_t current_ = 0;
  std::optional<Goal> goal_;
  Moment due_;  // see Checkpoints::next_due(); asking for it takes longer than a short slice
  EventId found_ = 0;
};

}  // namespace regionlab
