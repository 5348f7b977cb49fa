#include "gui/model/chronicle.h"

#include <algorithm>

#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

template <typename Key>
std::span<const EventId> story_in(const std::map<Key, std::vector<EventId>>& stories, Key key, const Run& until) {
  const auto found = stories.find(key);
  if (found == stories.end()) return {};
  return {found->second.begin(), std::ranges::upper_bound(found->second, latest_event(until))};
}

void append_once(std::vector<EventId>& story, EventId event) {
  if (story.empty() || story.back() != event) story.push_back(event);
}

// The region server whose process this event ends, if any.
NodeId victim_of(const Event& event) {
  if (event.kind == "server_aborted") return event.node;
  const auto* target = event.find<NodeId>("target_node");
  if (target == nullptr) return {};
  if (event.kind == "power_lost" && role_of(*target) == Role::datanode) return node_of(Role::server, target->number);
  return (event.kind == "node_crashed" || event.kind == "power_lost") && role_of(*target) == Role::server ? *target
                                                                                                          : NodeId{};
}

// Takes an event about the dead server.
void advance(Recovery& recovery, const Event& event) {
  if (event.kind == "lease_recovery_started") recovery.awaits_lease = true;
  if (event.kind == "lease_recovered") recovery.awaits_lease = false;
  if (event.kind == "server_expired" || event.kind == "wal_fenced" || event.kind == "lease_recovery_started") {
    recovery.steps.push_back({event.id, Phase::fence});
  } else if (event.kind == "lease_recovered" || event.kind == "wal_split_finished") {
    // Files that were already closed are split at once, while the open one still holds everything up.
    recovery.steps.push_back({event.id, recovery.awaits_lease ? Phase::fence : Phase::split});
  } else if (event.kind == "recovery_assigning") {
    recovery.steps.push_back({event.id, Phase::assign});
  } else if (event.kind == "recovery_finished") {
    recovery.finished = event.id;
  }
}

}  // namespace

void Chronicle::follow(const Run& furthest) {
  for (const auto& events = furthest.journal().events(); seen_ < events.size(); ++seen_) {
    index(events[seen_]);
    trace_recovery(events[seen_]);
  }
}

void Chronicle::index(const Event& event) {
  const EventKind& kind = *find_event_kind(event.kind);
  if (kind.topic == Topic::fault || event.kind == "check_failed") faults_.push_back(event.id);
  if (kind.importance == Importance::headline) headlines_.push_back(event.id);
  if (event.kind == "region_opened") homes_[event.find<RegionInfo>("region")->id] = event.node;
  if (event.kind == "region_closed") homes_.erase(event.find<RegionInfo>("region")->id);
  if (kind.importance == Importance::detail && event.kind != "region_opened" && event.kind != "region_closed") return;

  if (event.node) by_node_[event.node].push_back(event.id);
  for (const Field& field : event.fields) {
    if (const auto* node = std::get_if<NodeId>(&field.value)) append_once(by_node_[*node], event.id);
    if (const auto* region = std::get_if<RegionInfo>(&field.value)) append_once(by_region_[region->id], event.id);
  }
}

void Chronicle::trace_recovery(const Event& event) {
  if (const NodeId victim = victim_of(event)) recovery_of_this_life(victim, event.id);
  if (const auto* target = event.find<NodeId>("target_node"); target != nullptr && event.kind == "node_restarted") {
    if (role_of(*target) == Role::server) recovery_of_life_.erase(*target);
  }

  if (const auto* server = event.find<NodeId>("server"); server != nullptr && role_of(*server) == Role::server) {
    Recovery* recovery = oldest_unfinished(*server);
    // A server that is only paused or cut off has been silent since the fault that the expiry names as its cause.
    if (event.kind == "session_expired" && recovery == nullptr && !recovery_of_life_.contains(*server)) {
      recovery = &recovery_of_this_life(*server, event.cause != 0 ? event.cause : event.id);
      recovery->known_from = event.id;
    }
    if (recovery != nullptr) advance(*recovery, event);
  }

  const bool replays = event.kind.starts_with("wal_replay_");
  if (!replays && event.kind != "region_opened") return;
  const RegionId region = event.find<RegionInfo>("region")->id;
  for (Recovery& recovery : recoveries_) {
    if (recovery.finished != 0 || !std::ranges::contains(recovery.regions, region)) continue;
    recovery.steps.push_back({event.id, replays ? Phase::replay : recovery.steps.back().phase});
  }
}

Recovery& Chronicle::recovery_of_this_life(NodeId server, EventId beginning) {
  const auto [entry, is_new] = recovery_of_life_.try_emplace(server, recoveries_.size());
  if (is_new) {
    Recovery& recovery =
        recoveries_.emplace_back(Recovery{.server = server, .steps = {{beginning}}, .known_from = beginning});
    for (const auto& [region, home] : homes_) {
      if (home == server) recovery.regions.push_back(region);
    }
  }
  return recoveries_[entry->second];
}

Recovery* Chronicle::oldest_unfinished(NodeId server) {
  const auto found = std::ranges::find_if(
      recoveries_, [&](const Recovery& recovery) { return recovery.server == server && recovery.finished == 0; });
  return found == recoveries_.end() ? nullptr : &*found;
}

std::span<const EventId> Chronicle::story_of(NodeId node, const Run& until) const {
  return story_in(by_node_, node, until);
}

std::span<const EventId> Chronicle::story_of(RegionId region, const Run& until) const {
  return story_in(by_region_, region, until);
}

std::span<const EventId> Chronicle::headlines(const Run& until) const {
  return {headlines_.begin(), std::ranges::upper_bound(headlines_, latest_event(until))};
}

std::vector<const Event*> Chronicle::standing_openings(const Run& until) const {
  std::vector<const Event*> openings;
  for (const auto& [region, whole_story] : by_region_) {
    const std::span<const EventId> story = story_of(region, until);
    const auto last = std::find_if(story.rbegin(), story.rend(), [&](EventId id) {
      return until.journal().event(id).kind == "region_opened" || until.journal().event(id).kind == "region_closed";
    });
    if (last != story.rend() && until.journal().event(*last).kind == "region_opened") {
      openings.push_back(&until.journal().event(*last));
    }
  }
  return openings;
}

}  // namespace regionlab::gui
