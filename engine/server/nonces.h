// The increments and appends that a server has applied lately, so that it can tell a retry from a new one. They live
// only in its memory.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/units.h"
#include "engine/protocol/data_calls.h"

namespace regionlab::server {

class Nonces {
 public:
  void remember(Nonce nonce, SequenceId edit, Time now, Duration grace_period);
  // The edit that this nonce made, if it is still remembered.
  std::optional<SequenceId> find(Nonce nonce, Time now) const;

 private:
  struct Entry {
    Nonce nonce = 0;
    SequenceId edit = 0;
    Time expires;
  };
  using Run = std::vector<Entry>;

  // A small LSM tree of its own: there may be millions, and copies of the world share the sorted runs.
  Run newest_;
  std::vector<std::shared_ptr<const Run>> sorted_runs_;  // longest first
};

}  // namespace regionlab::server
