// The rows of the event log: those of a branch's events that pass a filter.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gui/model/tone.h"
#include "lab/journal/catalog.h"
#include "lab/timeline/timeline.h"
#include "lab/world/node_names.h"

namespace regionlab::gui {

struct EventFilter {
  Importance least = Importance::step;
  std::string words;  // each must occur in the event's text, kind or node, in any letter case
  Language language = Language::en;
  bool operator_only = false;

  bool operator==(const EventFilter&) const = default;
};

class EventList {
 public:
  // Takes in new events, a bounded number at a time. False while there are more to look at.
  bool follow(const Run& furthest, std::uint64_t history, const EventFilter& filter);

  const std::vector<EventId>& rows() const { return rows_; }
  // How many rows have happened in this run.
  std::size_t rows_until(const Run& run) const;

 private:
  bool passes(const Event& event) const;

  std::uint64_t history_ = 0;
  EventFilter filter_;
  std::size_t seen_ = 0;
  std::vector<EventId> rows_;
};

// Passes the events that are at least this important.
EventTest test_for(Importance least);

Tone tone_of(const Event& event);
Text wording_of(const Event& event);
// "26.412", or "1:02:03.412" from an hour on; "setup" before time zero.
Text format_clock(Duration time, int decimals = 3);

}  // namespace regionlab::gui
