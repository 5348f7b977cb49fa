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

}  // namespace

void Chronicle::follow(const Run& furthest) {
  for (const auto& events = furthest.journal().events(); seen_ < events.size(); ++seen_) {
    index(events[seen_]);
    tracer_.take(events[seen_]);
    stores_.take(events[seen_]);
  }
}

void Chronicle::index(const Event& event) {
  const EventKind& kind = *find_event_kind(event.kind);
  if (kind.topic == Topic::fault || event.kind == "check_failed") faults_.push_back(event.id);
  if (kind.importance == Importance::headline) headlines_.push_back(event.id);
  if (kind.importance == Importance::detail && event.kind != "region_opened" && event.kind != "region_closed") return;

  if (event.node) by_node_[event.node].push_back(event.id);
  for (const Field& field : event.fields) {
    if (const auto* node = std::get_if<NodeId>(&field.value)) append_once(by_node_[*node], event.id);
    if (const auto* region = std::get_if<RegionInfo>(&field.value)) append_once(by_region_[region->id], event.id);
  }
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
