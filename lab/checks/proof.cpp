#include "lab/checks/proof.h"

#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

constexpr std::ptrdiff_t kFirstClues = 4;
constexpr std::ptrdiff_t kLastClues = 4;

bool bears_on(const Event& event, const Scene& scene) {
  const EventKind& kind = *find_event_kind(event.kind);
  if (kind.importance == Importance::detail || kind.topic == Topic::check || kind.topic == Topic::client) return false;
  const auto* region = event.find<RegionInfo>("region");
  if (region == nullptr || scene.table.empty()) return kind.importance == Importance::headline;
  return region->table == scene.table && (!scene.row || region->contains(*scene.row));
}

}  // namespace

std::vector<Outcome::Clue> proof_of(const Scene& scene, const Journal& journal, Time zero) {
  const AppendLog<Event>& events = journal.events();
  const Time since = scene.since == Time{} ? zero : scene.since;
  std::vector<const Event*> found;
  for (auto at = events.partition_point([&](const Event& event) { return event.time < since; }); at < events.size();
       ++at) {
    if (bears_on(events[at], scene)) found.push_back(&events[at]);
  }
  if (std::ssize(found) > kFirstClues + kLastClues) found.erase(found.begin() + kFirstClues, found.end() - kLastClues);

  std::vector<Outcome::Clue> clues;
  clues.reserve(found.size());
  for (const Event* event : found) {
    clues.push_back({event->time - zero, {describe(*event, Language::en), describe(*event, Language::zh)}});
  }
  return clues;
}

}  // namespace regionlab
