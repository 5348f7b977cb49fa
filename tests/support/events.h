// Reads the fields of a run's events, for tests of orders and counts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/journal/journal.h"

namespace regionlab::test {

// Those of one kind that are about a region of the table.
inline std::vector<const Event*> table_events(const Journal& journal, std::string_view kind, std::string_view table) {
  std::vector<const Event*> events = journal.events_of_kind(kind);
  std::erase_if(events, [&](const Event* event) { return event->find<RegionInfo>("region")->table != table; });
  return events;
}

inline std::int64_t count_field(const Event* event, std::string_view name) { return *event->find<std::int64_t>(name); }
inline std::int64_t size_field(const Event* event, std::string_view name) { return event->find<ByteSize>(name)->bytes; }

// The reason of each, joined with spaces.
inline std::string reasons(const std::vector<const Event*>& events, std::string_view field = "why") {
  std::string all;
  for (const Event* event : events) all.append(all.empty() ? "" : " ").append(event->find<Reason>(field)->name);
  return all;
}

}  // namespace regionlab::test
