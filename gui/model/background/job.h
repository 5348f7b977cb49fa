// Work on a thread of its own. It must not run or audit a copy of the window's Run: they share caches, without locks.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace regionlab::gui {

// How many steps a job's run takes between telling how far it has come.
inline constexpr std::int64_t kStepsBetweenReports = 50'000;

struct Abandoned : std::exception {};

// What the work and the window tell each other.
struct JobState : std::enable_shared_from_this<JobState> {
  std::atomic<float> share = 0;  // done so far
  std::atomic<bool> abandoned = false;

  // For a Run, which it ends as soon as the job is abandoned.
  std::function<void()> watchdog() {
    return [state = shared_from_this()] {
      if (state->abandoned) throw Abandoned();
    };
  }
};

template <typename Result>
class Job {
 public:
  // `work` takes a JobState&.
  explicit Job(auto work)
      : result_(std::async(std::launch::async, [state = state_, work = std::move(work)] { return work(*state); })) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  // Abandons it, unless its result was taken, and waits for it to notice. Leftovers spares a frame that wait.
  ~Job() { abandon(); }

  void abandon() { state_->abandoned = result_.valid(); }

  bool is_done() const {
    return !result_.valid() || result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  float share() const { return state_->share; }
  // Waits for it, and throws what it threw.
  Result take() { return result_.get(); }

 private:
  std::shared_ptr<JobState> state_ = std::make_shared<JobState>();
  std::future<Result> result_;
};

}  // namespace regionlab::gui
