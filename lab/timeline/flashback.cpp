#include "lab/timeline/flashback.h"

namespace regionlab {
namespace {

constexpr Duration kInstant{1};

}  // namespace

Flashback::Flashback(const Timeline& timeline, Duration time)
    : inputs_(timeline.inputs()), run_(timeline.checkpoints().latest(inputs_, time - kInstant)) {}

bool Flashback::advance_to(Moment moment, std::int64_t max_steps) {
  const std::int64_t first_step = run_.moment().steps;
  const auto steps_left = [&] { return max_steps - (run_.moment().steps - first_step); };
  while (run_.inputs().size() < inputs_.size()) {
    const Input& input = inputs_[run_.inputs().size()];
    if (input.moment > moment) break;
    if (!run_.advance_to(input.moment, steps_left())) return false;
    run_.give(input);
  }
  return moment.time < run_.now() || run_.advance_to(moment, steps_left());
}

bool Flashback::advance_to_eve_of(const Event& event, std::int64_t max_steps) {
  return advance_to({run_.since_zero(event.time) - kInstant}, max_steps);
}

// Only by taking a step can one learn what it records, so each of the few at the event's time is tried on a copy.
bool Flashback::advance_to_before(const Event& event, std::int64_t max_steps) {
  if (!advance_to_eve_of(event, max_steps)) return false;
  for (Flashback ahead = *this;; run_ = ahead.run_) {
    const bool is_over = ahead.advance_to({run_.since_zero(event.time)}, 1);
    if (is_over || ahead.has_recorded(event)) return true;
  }
}

bool Flashback::advance_to_after(const Event& event, std::int64_t max_steps) {
  if (!advance_to_eve_of(event, max_steps)) return false;
  while (!has_recorded(event) && !advance_to({run_.since_zero(event.time)}, 1)) {
  }
  return true;
}

}  // namespace regionlab
