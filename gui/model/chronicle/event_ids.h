// Lists of events, oldest first, as the indexes of a journal keep them.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "lab/journal/journal.h"

namespace regionlab::gui {

// Those that this journal has reached.
inline std::span<const EventId> events_until(const Journal& journal, const std::vector<EventId>& events) {
  return {events.begin(), std::ranges::upper_bound(events, journal.events().size())};
}

inline void drop_after(EventId last, std::vector<EventId>& events) {
  events.erase(std::ranges::upper_bound(events, last), events.end());
}

}  // namespace regionlab::gui
