// A region's row locks. Puts and deletes share them; whatever reads before it writes takes one for itself. A call asks
// for all its rows at once and is served in turn, so there is neither deadlock nor starvation.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/slots.h"
#include "engine/protocol/data_calls.h"

namespace regionlab::server {

class RowLocks {
 public:
  // The mutations must stay where they are until release(). An exclusive lock is for one mutation.
  // False if the call has to wait until a release() names it.
  bool acquire(SlotId call, std::span<const Action> mutations, bool exclusive);
  // Also withdraws a request that is waiting. Returns the calls that now hold their locks.
  std::vector<SlotId> release(SlotId call);

  bool idle() const { return requests_.empty(); }
  bool is_waiting(SlotId call) const;

 private:
  struct Request {
    SlotId call = 0;
    std::span<const Action> mutations;
    bool exclusive = false;
    bool granted = false;
  };

  bool is_first_in_line(std::size_t position) const;

  std::vector<Request> requests_;  // in the order of arrival
};

}  // namespace regionlab::server
