// A summary of a run's frames that takes several of the window's own frames to make. While a new one is being made, the
// old one stays on show, so that a chart never blinks.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "lab/journal/metrics.h"

namespace regionlab::gui {

template <typename Summary>
class Renewed {
 public:
  void renew(Summary summary) { next_ = std::move(summary); }
  bool is_renewing() const { return next_.has_value(); }
  // The one that will be on show, if there is any.
  const Summary* latest() const { return next_ ? &*next_ : shown(); }
  const Summary* shown() const { return shown_ ? &*shown_ : nullptr; }

  // False while there is more to take in.
  bool follow(const Metrics& metrics, std::size_t most_work) {
    if (!next_) return !shown_ || shown_->follow(metrics, most_work);
    if (!next_->follow(metrics, most_work)) return false;
    shown_ = std::exchange(next_, {});
    return true;
  }

 private:
  std::optional<Summary> shown_, next_;
};

}  // namespace regionlab::gui
