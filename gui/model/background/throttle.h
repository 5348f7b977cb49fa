// For work that is too dear for every frame, such as reading all of a run's metrics.
#pragma once

#include <algorithm>

#include "gui/model/background/deadline.h"

namespace regionlab::gui {

class Throttle {
 public:
  // Between two runs of the work, at least this many seconds pass, and never less than twenty times what it took.
  explicit Throttle(double least_rest) : least_rest_(least_rest) {}

  // Without a deadline, it always runs.
  void run_if_rested(Deadline deadline, const auto& work) {
    if (deadline.is_never()) return work();
    const double began = deadline.clock();
    if (began < rests_until_) return;
    work();
    const double ended = deadline.clock();
    rests_until_ = ended + std::max(least_rest_, 20 * (ended - began));
  }

 private:
  double least_rest_;
  double rests_until_ = 0;
};

}  // namespace regionlab::gui
