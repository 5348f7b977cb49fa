#include "gui/model/recovery/replay_search.h"

#include <algorithm>

#include "engine/server/region_server.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kSessionsWaited = 5;

// When the replay begins, if the run has been played that far, and otherwise as far as it has been.
Duration start_of_search(const Workspace& workspace, RegionId region, EventId since) {
  const Run& furthest = workspace.furthest();
  const std::span<const EventId> events = workspace.chronicle().stores().events_of(region, furthest.journal());
  const auto started = std::ranges::find_if(
      events, [&](EventId id) { return id > since && furthest.journal().event(id).kind == "wal_replay_started"; });
  return started == events.end() ? furthest.now() : furthest.since_zero(furthest.journal().event(*started).time);
}

}  // namespace

ReplaySearch::ReplaySearch(const Workspace& workspace, RegionId region, SequenceId sequence, EventId since)
    : region_(region),
      sequence_(sequence),
      since_(since),
      limit_(start_of_search(workspace, region, since) +
             workspace.run().world().settings().coordinator.session_timeout * kSessionsWaited),
      flashback_(workspace.player().timeline(), start_of_search(workspace, region, since)),
      seen_(latest_event(flashback_.run())) {}

bool ReplaySearch::work() {
  const Run& run = flashback_.run();
  for (std::int64_t steps = 0; steps < kStepsPerSlice; ++steps) {
    if (flashback_.advance_to({limit_}, 1)) return true;
    while (seen_ < latest_event(run)) {
      const Event& event = run.journal().event(++seen_);
      const auto* region = event.find<RegionInfo>("region");
      if (event.id <= since_ || region == nullptr || region->id != region_) continue;
      if (event.kind == "wal_replay_started") replayer_ = event.node;
      if (event.kind == "region_opened") return true;
    }
    const server::Region* region =
        replayer_ ? run.world().process<server::RegionServer>(replayer_).state().regions.find(region_) : nullptr;
    if (region != nullptr && region->phase == server::RegionPhase::replaying && region->mvcc.last() >= sequence_) {
      found_ = run.now();
      return true;
    }
  }
  return false;
}

}  // namespace regionlab::gui
