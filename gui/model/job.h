// Work on a thread of its own. It must share no Run with the window: copies of a run share caches, without locks.
#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <thread>
#include <utility>

namespace regionlab::gui {

// What the work and the window tell each other.
struct JobState {
  std::atomic<float> share = 0;  // done so far
  std::atomic<bool> abandoned = false;
};

template <typename Result>
class Job {
 public:
  // `work` takes a JobState&, and owns all else that it uses, since nobody waits for a job that is abandoned.
  explicit Job(auto work) {
    std::packaged_task<Result()> task([state = state_, work = std::move(work)] { return work(*state); });
    result_ = task.get_future();
    std::thread(std::move(task)).detach();
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { state_->abandoned = true; }

  bool is_done() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  float share() const { return state_->share; }
  // Waits for it, and throws what it threw.
  Result take() { return result_.get(); }

 private:
  std::shared_ptr<JobState> state_ = std::make_shared<JobState>();
  std::future<Result> result_;
};

}  // namespace regionlab::gui
