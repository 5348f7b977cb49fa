// A counter lies between the sum of its acknowledged increments and the sum of those attempted. Only counters that have
// met nothing but positive increments are followed, since only for them are those sums bounds.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/protocol/data_calls.h"
#include "lab/checks/finding.h"
#include "lab/checks/ledger.h"
#include "sim/node_id.h"

namespace regionlab {

class CounterCheck {
 public:
  // One arrival of a write at a server.
  struct Delivery {
    std::shared_ptr<const Mutation> mutation;  // the same object for all retries of an operation
    NodeId server;
    Incarnation life = 0;
    Time remembered_until;                 // by its nonce, at the earliest
    std::int64_t acknowledged_before = 0;  // of the counter that holds it
  };

  // Whether hear() would take up a new counter, which the caller allows only if nobody has written to the row before.
  bool would_follow(TableIndex table, const Mutation& mutation) const;
  void hear(TableIndex table, const Delivery& delivery, bool row_is_new, Time now);
  void hear_refusal(TableIndex table, const Mutation& mutation);
  // The finding's scene lacks the table's name.
  std::optional<Finding> hear_answer(TableIndex table, const Mutation& mutation, const Row& answer, bool durable,
                                     Time now);

  // For a table whose cells may have come or gone in some other way.
  void forget(TableIndex table);
  // A power loss may take acknowledged increments, and with them the lower bounds.
  void drop_lower_bounds();

  std::int64_t answers_checked() const { return answers_checked_; }

 private:
  struct Counter {
    std::int64_t acknowledged = 0;
    std::int64_t retried = 0;    // the part of that whose answers may be outdated
    std::int64_t attempted = 0;  // each operation once
    std::int64_t possible = 0;   // and again at each server that could not know its nonce
    std::int64_t highest = 0;    // of the answers
    std::int64_t excess = 0;     // over `attempted`, as far as it has been reported
    bool has_lower_bound = true;
    Time last_sound;
    std::vector<Delivery> unanswered;
  };
  using Key = std::tuple<TableIndex, Bytes, Bytes, Bytes>;  // with row, family and qualifier

  static std::optional<Finding> judge(Counter& counter, std::int64_t value, std::int64_t least);
  Counter* find(TableIndex table, const Mutation& mutation, const Cell& cell);
  void forget_touched(TableIndex table, const Mutation& mutation);

  Cow<std::map<Key, Counter>> counters_;
  std::int64_t answers_checked_ = 0;
};

}  // namespace regionlab
