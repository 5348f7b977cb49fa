// A machine: cores, one disk and one network card. Each serves its work first come, first served, and latency is the
// time spent waiting for them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/units.h"

namespace regionlab::sim {

struct Hardware {
  std::int64_t cores = 1;
  Duration link_latency;
  Duration link_jitter;  // a random part of this is added
  std::int64_t link_bytes_per_second = 1;
  Duration disk_seek;
  std::int64_t disk_bytes_per_second = 1;
};

// Identical servers before one queue. A job's end is known as soon as it joins, so the queue itself is not stored.
class Resource {
 public:
  explicit Resource(std::int64_t servers = 1) : free_at_(static_cast<std::size_t>(servers)) {}

  // Returns when the job will be done.
  Time serve(Time now, Duration work) {
    if (slowdown_ != 1) work = work.scaled(slowdown_);
    work_given_ += work;
    auto server = free_at_.begin();
    if (*server > now) server = std::min_element(free_at_.begin(), free_at_.end());
    return *server = std::max(*server, now) + work;
  }

  void resize(std::int64_t servers) { free_at_.resize(static_cast<std::size_t>(servers)); }
  void drop_all_work(Time now) {
    work_given_ = work_given_ - work_left(now);
    std::fill(free_at_.begin(), free_at_.end(), Time{});
  }
  void slow_down(double factor) { slowdown_ = factor; }
  double slowdown() const { return slowdown_; }
  // For how long one of its servers has been busy, on average.
  Duration busy_time(Time now) const { return (work_given_ - work_left(now)) / std::ssize(free_at_); }

 private:
  Duration work_left(Time now) const {
    Duration left;
    for (const Time free_at : free_at_) left += std::max(free_at, now) - now;
    return left;
  }

  std::vector<Time> free_at_;
  Duration work_given_;
  double slowdown_ = 1;
};

using HostId = std::uint32_t;

struct Host {
  Resource cpu;
  Resource disk;
  Resource network_card;
  bool powered = true;
};

}  // namespace regionlab::sim
