// One run of a scenario: the world, its journal, and how far the timeline and the checks have come. A copy is cheap and
// carries on exactly as the original would, however either is sliced into steps. Nothing that is const changes a run.
//
// Times here count from time zero, which is when setup has ended. Those in the world and the journal count from the
// cluster's birth: convert them with since_zero().
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lab/checks/checks.h"
#include "lab/data/attachment.h"
#include "lab/scenario/load.h"
#include "lab/scenario/sampler.h"
#include "lab/scenario/scenario.h"
#include "lab/scenario/schedule.h"
#include "lab/world/world.h"

namespace regionlab {

namespace shell {
struct ShellInput;
}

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
  std::vector<Attachment> files;  // those that it imports, as they were then
};

// Typed alone, it stops what the console is doing, as Ctrl-C does.
inline constexpr std::string_view kInterrupt = "\x03";

struct Verdict {
  bool passed = true;
  std::vector<Outcome> checks;
  std::vector<Outcome> expectations;
  std::vector<std::pair<std::string, double>> metrics;  // of the whole run; those without samples are left out
  std::int64_t operations = 0;
  std::vector<Text> notes;
};

// An estimate of the bytes that a run holds, shared with its copies or not.
struct MemoryParts {
  std::int64_t records = 0;  // the ledger, the journal and the like
  std::int64_t files = 0;
  std::int64_t memstores = 0;
  // These two are counts, the second as of the last frame.
  std::int64_t regions = 0;
  std::int64_t memstore_cells = 0;

  std::int64_t total() const { return records + files + memstores; }
};

struct EndlessRun : std::exception {};

// Called every few steps, from the start of setup on. It may end the run by throwing.
using Watchdog = std::function<void()>;

class Run {
 public:
  // Starts the cluster, runs the setup and the preloads, and stops at time zero. This and whatever advances a run throw
  // InputError for a fault of the scenario that shows only in running it, such as outgrowing the memory cap.
  Run(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog = {});

  // Running. A run may go on past the scenario's duration.
  void step();
  // Stops early, and returns false, after `max_steps`. A step takes about a third of a microsecond.
  bool advance_to(Moment moment, std::int64_t max_steps = INT64_MAX);
  void finish() { advance_to({scenario().duration}); }
  // Going on for more steps than this, here or in verdict(), throws EndlessRun.
  void limit_steps(std::int64_t most) { most_steps_ = most; }
  // For a run that is only to be judged, and not looked back on: it may forget overwritten writes and the contents
  // of archived files.
  void allow_thinning() { may_thin_ = true; }
  // Hands shell text to the console's session, at this moment.
  void type(std::string text) { give(input_of(std::move(text))); }
  // The two halves of that. The first reads the files that the text imports, so a replay takes only the second.
  Input input_of(std::string text) const;
  void give(Input input);
  // For a front end with a session of its own. What it does there is no input, and cannot be replayed.
  World& edit_world() { return world_; }

  // Looking
  const Scenario& scenario() const { return *scenario_; }
  const World& world() const { return world_; }
  const Journal& journal() const { return journal_; }
  NodeId console() const { return console_; }  // a shell::Session

  Time zero() const { return zero_; }
  Duration since_zero(Time time) const { return time - zero(); }
  Duration now() const { return since_zero(world().now()); }
  Duration next_time() const;  // of the next step
  Moment moment() const { return {now(), steps_}; }
  bool finished() const { return now() >= scenario().duration; }

  const std::vector<Input>& inputs() const { return inputs_; }
  // Those that have been reached, and those to come whose time is known, in order of time.
  std::vector<Mark> marks() const { return schedule_.marks(); }
  const Schedule& schedule() const { return schedule_; }
  // What clients have asked, and what they were told.
  const Wiretap& wiretap() const { return checks_.wiretap(); }
  std::string digest() const { return digest_value().hex(); }
  MemoryParts memory_parts() const;
  std::int64_t memory() const { return memory_parts().total(); }

  // As they stand; durability is audited after each recovery. A failure is also a `check_failed` event.
  std::vector<Outcome> checks() const;
  // As if the run ended now. It audits everything, which takes time in proportion to the data. If expectations refer to
  // `base`, it also runs the base scenario.
  Verdict verdict() const;
  // What an Observed is made of, for judging other claims than the scenario's.
  Run with_last_frame_closed() const;
  const Checks& checks_so_far() const { return checks_; }

 private:
  friend class Ending;

  // Before time zero
  static Run rehearsed(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog);
  Run(std::shared_ptr<const Scenario> scenario, std::uint64_t seed, Timestamp birth, Watchdog watchdog);
  std::optional<Text> perform(shell::ShellInput input, void (Run::*take_step)());
  void step_in_setup();
  void step_with_clock_held();
  void preload(NodeId node);
  void require_known_scopes() const;

  // Between the world's steps
  void do_chores();
  void retype();
  void plan_typing();
  void take_news();
  void close_frame();
  void thin_out();
  void limit_memory();

  // After the end, on a copy
  std::vector<Text> settle();
  void heal();

  const Ledger& ledger() const { return checks_.wiretap().ledger(); }
  Digest digest_value() const;

  std::shared_ptr<const Scenario> scenario_;
  Watchdog watchdog_;
  World world_;
  Journal journal_;
  sim::Envelope in_hand_;  // a member only because making one for each step is slow
  NodeId console_;
  NodeId stage_hand_;  // the session that runs the setup
  Time zero_;
  std::int64_t steps_ = 0;
  std::int64_t most_steps_ = INT64_MAX;
  std::vector<Input> inputs_;

  Checks checks_;
  Load load_;
  Schedule schedule_;
  Sampler sampler_;
  std::size_t events_seen_ = 0;
  Time frame_end_ = Time::forever();
  Time next_chore_ = Time::forever();
  std::size_t retyped_ = 0;  // of the scenario's `typed`
  Time next_typing_ = Time::forever();
  std::int64_t next_weighing_ = 0;  // in bytes written
  bool may_thin_ = false;
};

}  // namespace regionlab
