// What the window has done with, and cannot be rid of within a frame: a thread may be in the middle of an audit, and
// freeing the checkpoints of a large run takes a second.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "gui/model/background/deadline.h"
#include "lab/timeline/timeline.h"

namespace regionlab::gui {

class Leftovers {
 public:
  // Takes a Job, or something that has one, and leaves the pointer null.
  template <typename Work>
  void abandon(std::unique_ptr<Work>& work) {
    if (work == nullptr) return;
    work->abandon();
    threads_.push_back([kept = std::shared_ptr<Work>(std::move(work))] { return kept->is_done(); });
  }
  // Just before the timeline is destroyed.
  void take_runs_of(const Timeline& timeline) { runs_.append_range(timeline.kept_runs()); }

  // Once a frame. It frees at least one run, and more until the deadline.
  void clear_away(Deadline deadline) {
    std::erase_if(threads_, [](const auto& is_done) { return is_done(); });
    while (!runs_.empty()) {
      runs_.pop_back();
      if (deadline.passed()) return;
    }
  }
  bool has_runs() const { return !runs_.empty(); }

 private:
  std::vector<std::function<bool()>> threads_;  // each keeps its work alive, and tells whether it has ended
  std::vector<KeptRun> runs_;
};

}  // namespace regionlab::gui
