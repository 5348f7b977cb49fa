// Numbers a region's edits, and keeps the read point: the end of the unbroken run of edits that are complete. A reader
// sees nothing beyond it, so it never sees part of a row's change.
#pragma once

#include <algorithm>
#include <vector>

#include "base/slots.h"
#include "engine/model/cell.h"

namespace regionlab::server {

class Mvcc {
 public:
  SequenceId read_point() const { return under_way_.empty() ? last_ : under_way_.front() - 1; }
  SequenceId last() const { return last_; }

  // Only while no edit is under way.
  void advance_to(SequenceId id) { last_ = std::max(last_, id); }

  SequenceId begin() { return under_way_.emplace_back(++last_); }
  void complete(SequenceId id) { under_way_.erase(std::ranges::find(under_way_, id)); }
  // For a marker, which is complete as soon as it has its number.
  SequenceId take_id() { return ++last_; }

  // A write that skipped the WAL may finish before an earlier one that did not, and must wait to become visible.
  void await(SequenceId id, SlotId call) { waiting_.push_back({id, call}); }
  // Calls `resume(call)` for each whose edit the read point has reached.
  void release_visible(auto&& resume) {
    std::erase_if(waiting_,
                  [&](const Waiter& waiter) { return waiter.id <= read_point() && (resume(waiter.call), true); });
  }

 private:
  struct Waiter {
    SequenceId id = 0;
    SlotId call = 0;
  };

  SequenceId last_ = 0;
  std::vector<SequenceId> under_way_;  // ascending
  std::vector<Waiter> waiting_;
};

}  // namespace regionlab::server
