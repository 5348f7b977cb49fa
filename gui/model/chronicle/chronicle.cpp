#include "gui/model/chronicle/chronicle.h"

#include <algorithm>

#include "gui/model/chronicle/event_ids.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

template <typename Key>
std::span<const EventId> story_in(const std::map<Key, std::vector<EventId>>& stories, Key key, const Run& until) {
  const auto found = stories.find(key);
  if (found == stories.end()) return {};
  return events_until(until.journal(), found->second);
}

void append_once(std::vector<EventId>& story, EventId event) {
  if (story.empty() || story.back() != event) story.push_back(event);
}

}  // namespace

bool is_fault(const Event& event) {
  return find_event_kind(event.kind)->topic == Topic::fault || event.kind == "check_failed";
}

void Chronicle::follow(const Run& furthest) {
  for (const auto& events = furthest.journal().events(); seen_ < events.size(); ++seen_) take(events[seen_]);
}

void Chronicle::forget_after(EventId last, const Journal& journal) {
  if (last >= seen_) return;
  seen_ = last;
  drop_after(last, faults_);
  drop_after(last, headlines_);
  for (auto& [node, story] : by_node_) drop_after(last, story);
  for (auto& [region, story] : by_region_) drop_after(last, story);
  procedures_.forget_after(last);
  stores_.forget_after(last);
  if (traced_.empty() || traced_.back() <= last) return;
  drop_after(last, traced_);
  tracer_ = {};
  for (const EventId id : traced_) tracer_.take(journal.event(id));
}

void Chronicle::take(const Event& event) {
  const EventKind& kind = *find_event_kind(event.kind);
  procedures_.take(event);
  stores_.take(event);
  // Most events of a long run are of these kinds, and none of them tells of a recovery.
  if (kind.topic != Topic::flush && kind.topic != Topic::compaction && !event.kind.starts_with("procedure_")) {
    traced_.push_back(event.id);
    tracer_.take(event);
  }
  if (is_fault(event)) faults_.push_back(event.id);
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
  return events_until(until.journal(), headlines_);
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
