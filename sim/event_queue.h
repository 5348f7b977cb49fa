// Envelopes in the order in which they fall due. Those due at the same moment keep the order in which they were added.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "sim/envelope.h"

namespace regionlab::sim {

class EventQueue {
 public:
  // Returns the place for the caller to fill in at once.
  Envelope& add(Time due) {
    if (free_.empty()) grow();
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    const Key key = Key{static_cast<std::uint64_t>(due.nanos)} << 64 | added_++ << kSlotBits | slot;
    if (due == now_) {
      due_now_.push_back(key);
    } else {
      heap_.push_back(key);
      std::push_heap(heap_.begin(), heap_.end(), is_later);
    }
    return envelopes_[slot];
  }

  Time next_time() const {
    if (!due_now_.empty()) return now_;
    return heap_.empty() ? Time::forever() : time_of(heap_.front());
  }

  void take_next(Envelope& next) {
    const bool is_in_heap = due_now_.empty() || (!heap_.empty() && time_of(heap_.front()) == now_);
    const Key key = is_in_heap ? take_from_heap() : take_due_now();
    now_ = time_of(key);
    free_.push_back(slot_of(key));
    next = std::move(envelopes_[slot_of(key)]);
  }

  // Calls `visit(due, envelope)` for each, in no useful order.
  void for_each(auto&& visit) const {
    for (const Key key : heap_) visit(time_of(key), envelopes_[slot_of(key)]);
    for (const Key key : std::span(due_now_).subspan(taken_now_)) visit(now_, envelopes_[slot_of(key)]);
  }

 private:
  // Time, sequence and slot in one number, so that the heap moves and compares little, and never sees a tie.
  __extension__ using Key = unsigned __int128;
  static constexpr int kSlotBits = 24;

  static constexpr auto is_later = [](Key left, Key right) { return left > right; };
  static Time time_of(Key key) { return {static_cast<std::int64_t>(key >> 64)}; }
  static std::uint32_t slot_of(Key key) { return static_cast<std::uint32_t>(key) & ((1U << kSlotBits) - 1); }

  Key take_from_heap() {
    const Key key = heap_.front();
    std::pop_heap(heap_.begin(), heap_.end(), is_later);
    heap_.pop_back();
    return key;
  }

  Key take_due_now() {
    const Key key = due_now_[taken_now_++];
    if (taken_now_ == due_now_.size()) {
      due_now_.clear();
      taken_now_ = 0;
    }
    return key;
  }

  void grow() {
    invariant(envelopes_.size() < 1U << kSlotBits, "fewer than 16 million messages are in flight");
    free_.push_back(static_cast<std::uint32_t>(envelopes_.size()));
    envelopes_.emplace_back();
  }

  std::vector<Key> heap_;
  // Many envelopes are due at once. They would cross the whole heap twice, so they wait in line beside it.
  Time now_;  // of the last one taken
  std::vector<Key> due_now_;
  std::size_t taken_now_ = 0;
  std::vector<Envelope> envelopes_;
  std::vector<std::uint32_t> free_;
  std::uint64_t added_ = 0;
};

}  // namespace regionlab::sim
