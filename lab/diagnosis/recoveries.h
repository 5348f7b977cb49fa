// The recoveries of dead region servers, phase by phase, pieced together from the journal's events.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "lab/journal/journal.h"

namespace regionlab {

enum class Phase : std::uint8_t { detect, fence, split, assign, replay };
inline constexpr std::size_t kPhases = 5;

struct PhaseWording {
  Phrase name, to_do, meaning;
};
const PhaseWording& wording_of(Phase phase);

struct Recovery {
  struct Step {
    EventId event = 0;
    Phase phase = Phase::detect;  // from this event on. It can go back, as when hbase:meta is recovered first.
  };

  NodeId server;
  std::vector<RegionId> regions;
  std::vector<Step> steps;  // never empty
  EventId known_from = 0;   // a pause turns out to have begun a recovery only when the session expires
  EventId finished = 0;
  bool awaits_lease = false;
};

// By Phase, as far as this journal goes. One that has not finished lasts until `now`.
std::array<Duration, kPhases> phase_lengths(const Recovery& recovery, const Journal& journal, Time now);

class RecoveryTracer {
 public:
  // Every event, in order.
  void take(const Event& event);
  const std::vector<Recovery>& recoveries() const { return recoveries_; }

 private:
  Recovery& recovery_of_this_life(NodeId server, EventId beginning);
  Recovery* oldest_unfinished(NodeId server);

  std::vector<Recovery> recoveries_;

  // As of the latest event.
  std::map<RegionId, NodeId> homes_;
  std::map<NodeId, std::size_t> recovery_of_life_;
};

}  // namespace regionlab
