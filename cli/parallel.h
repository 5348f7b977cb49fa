// Spreads runs over the cores. Each has a world of its own, so they share nothing that changes.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace regionlab::cli {

// Calls `work(index)` on `jobs` threads, or one for each core, and `take(result)` on this thread in order of index,
// until that returns false. One job needs no thread, and is faster without, as reference counts and the allocator then
// take no locks.
void in_parallel(std::size_t count, std::size_t jobs, auto&& work, auto&& take) {
  jobs = std::min(jobs > 0 ? jobs : std::thread::hardware_concurrency(), count);
  if (jobs <= 1) {
    for (std::size_t index = 0; index < count && take(work(index));) ++index;
    return;
  }
  using Result = decltype(work(0));
  std::vector<std::promise<Result>> promises(count);
  std::vector<std::future<Result>> futures;
  futures.reserve(count);
  for (std::promise<Result>& promise : promises) futures.push_back(promise.get_future());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(jobs);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t index = next++; index < count; index = next++) {
        try {
          promises[index].set_value(work(index));
        } catch (...) {
          promises[index].set_exception(std::current_exception());
          next = count;
        }
      }
    });
  }
  try {
    for (std::size_t index = 0; index < count && take(futures[index].get());) ++index;
  } catch (...) {
    next = count;
    throw;
  }
  next = count;
}

}  // namespace regionlab::cli
