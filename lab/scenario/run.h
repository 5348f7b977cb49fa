// One run of a scenario: the world, its journal, and how far the timeline and the checks have come. A copy is cheap and
// carries on exactly as the original would, however either is sliced into steps. Nothing that is const changes a run.
//
// Times here count from time zero, which is when setup has ended. Those in the world and the journal count from the
// cluster's birth: convert them with since_zero().
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/checks/outcome.h"
#include "lab/scenario/scenario.h"
#include "lab/world/world.h"

namespace regionlab {

// A place in a run. Several steps can share a time, and time can pass without a step.
struct Moment {
  Duration time;
  std::int64_t steps = INT64_MAX;  // if not given: after all that happens at that time

  auto operator<=>(const Moment&) const = default;
};

// What was typed at the console. To replay it, advance to its moment and type it again.
struct Input {
  Moment moment;
  std::string text;
};

struct Mark {
  std::string name;
  Duration time;
};

struct Verdict {
  bool passed = true;
  std::vector<Outcome> checks;
  std::vector<Outcome> expectations;
  std::vector<std::pair<std::string, double>> metrics;  // of the whole run; those without samples are left out
  std::int64_t operations = 0;
  std::vector<Text> notes;
};

class Run {
 public:
  // Starts the cluster, runs the setup and the preloads, and stops at time zero. This and whatever advances a run throw
  // InputError for a fault of the scenario that shows only in running it, such as outgrowing the memory cap.
  Run(std::shared_ptr<const Scenario> scenario, std::uint64_t seed);

  // Running. A run may go on past the scenario's duration.
  void step();
  // Stops early, and returns false, after `max_steps`. A step takes about a third of a microsecond.
  bool advance_to(Moment moment, std::int64_t max_steps = INT64_MAX);
  void finish() { advance_to({scenario().duration}); }
  // Hands shell text to the console's session, at this moment.
  void type(std::string text);

  // Looking
  const Scenario& scenario() const;
  const World& world() const;
  const Journal& journal() const;
  NodeId console() const;  // a shell::Session

  Time zero() const;
  Duration since_zero(Time time) const { return time - zero(); }
  Duration now() const { return since_zero(world().now()); }
  Duration next_time() const;  // of the next step
  Moment moment() const;
  bool finished() const { return now() >= scenario().duration; }

  const std::vector<Input>& inputs() const;
  // Those that have been reached, and those to come whose time is known, in order of time.
  std::vector<Mark> marks() const;
  std::string digest() const;
  // An estimate of the bytes that it holds, shared with its copies or not.
  std::int64_t memory() const;

  // As they stand; durability is audited after each recovery. A failure is also a `check_failed` event.
  std::vector<Outcome> checks() const;
  // As if the run ended now. It audits everything, which takes time in proportion to the data. If expectations refer to
  // `base`, it also runs the base scenario.
  Verdict verdict() const;
};

}  // namespace regionlab
