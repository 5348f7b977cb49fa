// Continuations that are held until something has happened, each with the event that led to it.
#pragma once

#include <utility>
#include <vector>

#include "engine/protocol/context.h"

namespace regionlab::master {

class Waiters {
 public:
  void add(const Context& context, Message then) { waiting_.emplace_back(std::move(then), context.cause()); }

  // Takes over all of `others`.
  void absorb(Waiters& others) {
    for (auto& waiter : std::exchange(others.waiting_, {})) waiting_.push_back(std::move(waiter));
  }

  void release(Context& context) {
    const EventId own_cause = context.cause();
    for (auto& [then, cause] : std::exchange(waiting_, {})) {
      context.set_cause(cause);
      context.complete(std::move(then));
    }
    context.set_cause(own_cause);
  }

  bool empty() const { return waiting_.empty(); }

 private:
  std::vector<std::pair<Message, EventId>> waiting_;
};

}  // namespace regionlab::master
