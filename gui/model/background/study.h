// Work that goes through the whole history of runs, done now and then on a thread of its own. It gets copies, which are
// made and freed on the window's thread, and it must not read their store files: see job.h.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gui/model/background/job.h"
#include "gui/model/background/leftovers.h"

namespace regionlab::gui {

template <typename Result>
class Study {
 public:
  bool is_under_way() const { return work_ != nullptr; }
  // It rests for longer than it works, so that a run which plays on does not keep a second core busy.
  bool is_rested(Deadline deadline) const { return deadline.is_never() || deadline.clock() >= rests_until_; }

  // `read` takes a std::span<const Run>.
  void start(std::vector<Run> copies, auto read, Deadline deadline) {
    began_ = deadline.is_never() ? 0 : deadline.clock();
    work_ = std::make_unique<Work>(std::move(copies), std::move(read));
  }
  // Nothing unless it has just ended. Without a deadline it waits for that. Throws what the work threw.
  std::optional<Result> take(Deadline deadline) {
    if (work_ == nullptr || !(deadline.is_never() || work_->is_done())) return std::nullopt;
    if (!deadline.is_never() && began_ > 0)
      rests_until_ = deadline.clock() + std::max(kLeastRest, kRestToWork * (deadline.clock() - began_));
    return std::exchange(work_, nullptr)->job.take();
  }
  void abandon(Leftovers& leftovers) { leftovers.abandon(work_); }

 private:
  static constexpr double kLeastRest = 0.5, kRestToWork = 3;

  struct Work {
    std::vector<Run> runs;
    Job<Result> job;

    Work(std::vector<Run> copies, auto read)
        : runs(std::move(copies)),
          job([read = std::move(read), studied = std::span<const Run>(runs)](JobState&) { return read(studied); }) {}
    void abandon() { job.abandon(); }
    bool is_done() const { return job.is_done(); }
  };

  std::unique_ptr<Work> work_;
  double began_ = 0, rests_until_ = 0;
};

}  // namespace regionlab::gui
