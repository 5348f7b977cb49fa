#include "gui/model/panels/event_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "gui/model/panels/search.h"
#include "lab/lesson/operator_view.h"

namespace regionlab::gui {
namespace {

// Searching means wording each event, so it takes fewer at a time.
constexpr std::size_t kEventsPerFrame = 50'000;
constexpr std::size_t kSearchedPerFrame = 1'000;

template <Importance Least>
bool is_at_least(const Event& event) {
  return find_event_kind(event.kind)->importance >= Least;
}

}  // namespace

bool EventList::follow(const Run& furthest, std::uint64_t history, const EventFilter& filter) {
  if (history != history_ || filter != filter_) {
    *this = {};
    history_ = history;
    filter_ = filter;
  }
  const auto& events = furthest.journal().events();
  const std::size_t end = std::min(events.size(), seen_ + (filter.words.empty() ? kEventsPerFrame : kSearchedPerFrame));
  for (; seen_ < end; ++seen_) {
    if (passes(events[seen_])) rows_.push_back(events[seen_].id);
  }
  return seen_ == events.size();
}

bool EventList::passes(const Event& event) const {
  if (!test_for(filter_.least)(event)) return false;
  if (filter_.operator_only && !is_seen_by_operator(event)) return false;
  return filter_.words.empty() || has_each_word(fmt::format("{} {} {}", describe(event, filter_.language), event.kind,
                                                            event.node ? name_of(event.node) : ""),
                                                filter_.words);
}

std::size_t EventList::rows_until(const Run& run) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(rows_, run.journal().events().size()) - rows_.begin());
}

EventTest test_for(Importance least) {
  constexpr EventTest kTests[] = {is_at_least<Importance::detail>, is_at_least<Importance::step>,
                                  is_at_least<Importance::headline>};
  return kTests[static_cast<std::size_t>(least)];
}

Tone tone_of(const Event& event) {
  if (event.kind == "node_restarted" || event.kind == "healed" || event.kind == "server_added") return Tone::good;
  if (event.kind == "setting_changed") return Tone::busy;
  if (event.kind == "check_failed") return Tone::danger;
  if (event.kind == "session_expired") return Tone::warning;
  switch (find_event_kind(event.kind)->topic) {
    case Topic::fault: return Tone::danger;
    case Topic::recovery: return Tone::warning;
    case Topic::split: return Tone::busy;
    default: return Tone::muted;
  }
}

Text wording_of(const Event& event) { return {describe(event, Language::en), describe(event, Language::zh)}; }

Text format_clock(Duration time, int decimals) {
  if (time < Duration{}) return {"setup", "准备"};
  const std::int64_t seconds = time / 1_s;
  std::string shown = seconds < 3600 ? std::to_string(seconds)
                                     : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (decimals > 0) shown += fmt::format(".{:09}", time.nanos % (1_s).nanos).substr(0, 1 + decimals);
  return Text::verbatim(shown);
}

}  // namespace regionlab::gui
