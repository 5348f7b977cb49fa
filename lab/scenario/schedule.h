// Plays a scenario's timeline. Commands run in shell sessions inside the world: those due at one moment follow each
// other in one session, and a command that is still busy never holds up a later one.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/checks/outcome.h"
#include "lab/scenario/scenario.h"
#include "lab/world/world.h"

namespace regionlab {

struct Mark {
  std::string name;
  Duration time;  // since time zero
};

// One time that an entry's command ran.
struct Performance {
  std::size_t entry = 0;
  Time began;
  Text output;
  bool failed = false;
};

class Schedule {
 public:
  Schedule() = default;
  // At time zero. The session is idle, and is the first to be used.
  Schedule(std::shared_ptr<const Scenario> scenario, const World& world, NodeId session);

  Time next_time() const;
  void start_due(World& world, Journal& journal);
  void notice(const Event& event);
  // After a step of any shell session.
  void collect(World& world, Journal& journal);
  // Nothing more falls due.
  void stop();
  bool busy() const;

  std::vector<Mark> marks() const;
  const AppendLog<Performance>& performances() const { return performances_; }
  // Fails if a command did, unless its entry has `shows` or `may_fail`.
  Outcome commands_outcome() const;
  std::vector<Outcome> shows_outcomes() const;
  // Of entries that never fell due.
  std::vector<Text> notes() const;

 private:
  struct Progress {
    Time due = Time::forever();
    std::int64_t awaited_events = 0;
    EventId cause = 0;
    std::optional<Time> first_due;
    bool running = false;
  };
  struct Lane {
    NodeId session;
    std::vector<std::size_t> entries;  // the first is running
    std::int64_t inputs_done = 0;
    std::size_t first_line = 0;  // of its output, among the journal's shell lines
    Time began;
  };

  Lane& idle_lane(World& world);
  void start_first(Lane& lane, World& world, Journal& journal);

  std::shared_ptr<const Scenario> scenario_;
  Time zero_;
  std::vector<Progress> progress_;  // by entry
  std::vector<Lane> lanes_;
  AppendLog<Performance> performances_;
};

}  // namespace regionlab
