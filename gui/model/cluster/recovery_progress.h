// How far the recovery of a dead server has come at the playhead.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gui/model/chronicle/chronicle.h"
#include "gui/model/tone.h"

namespace regionlab::gui {

struct PhaseProgress {
  enum class State : std::uint8_t { ahead, current, done };

  Phrase name, meaning;
  State state = State::ahead;
  Duration took;  // so far
  Text detail;
  std::optional<float> progress;
  EventId began = 0;
};

struct RecoveryProgress {
  NodeId server;
  bool finished = false;
  Phase phase = Phase::detect;
  Status status;
  EventId latest = 0;
  std::vector<RegionId> regions;
  std::array<PhaseProgress, 5> phases;  // by Phase
};

RecoveryProgress look_at(const Recovery& recovery, const Run& run);
// Those under way, oldest first, or else the one that finished last.
std::vector<RecoveryProgress> look_at_recoveries(const Run& run, const Chronicle& chronicle);

// What the other servers are doing to a dead server's WAL files.
struct SplitProgress {
  std::int64_t entries_read = 0;
  std::optional<float> share;  // once reading has begun
};
SplitProgress split_progress(const World& world, NodeId dead);

// The share of the node's ZooKeeper timeout that is left, and how long that is.
struct SessionLeft {
  float share = 0;
  Duration time;
};
std::optional<SessionLeft> session_left(const World& world, NodeId node);

}  // namespace regionlab::gui
