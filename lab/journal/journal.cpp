#include "lab/journal/journal.h"

#include "base/errors.h"
#include "engine/protocol/context.h"
#include "lab/journal/catalog.h"

namespace regionlab {

void Journal::append(Event event) {
  invariant(event.id == events_.size() + 1, "a journal holds the whole history of one world");
  if (find_event_kind(event.kind) == nullptr) broken_invariant("the catalog has the event " + std::string(event.kind));
  // The client library does not know its application's name, and readers know no other.
  if (const auto* name = event.find<std::string>("workload"); name != nullptr && event.kind == "workload_started") {
    workload_names_.edit()[event.node] = *name;
  } else if (name == nullptr && workload_names_->contains(event.node)) {
    event.fields.push_back({"workload", workload_names_->at(event.node)});
  }
  events_.push_back(std::move(event));
}

std::vector<const Event*> Journal::events_of_kind(std::string_view kind) const {
  std::vector<const Event*> found;
  for (const Event& event : events_) {
    if (event.kind == kind) found.push_back(&event);
  }
  return found;
}

std::vector<const Event*> Journal::causes_of(const Event& effect) const {
  std::vector<const Event*> chain;
  for (EventId cause = effect.cause; cause != 0; cause = event(cause).cause) chain.push_back(&event(cause));
  return chain;
}

Journal& journal_of(Context& context) { return static_cast<Journal&>(context.event_sink()); }

}  // namespace regionlab
