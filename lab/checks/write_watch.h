// The checks that follow writes as they arrive and are answered: counters, atomic rows, and one writer for each region.
#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "engine/protocol/data_calls.h"
#include "lab/checks/atomicity_check.h"
#include "lab/checks/counter_check.h"
#include "lab/checks/finding.h"
#include "lab/checks/known_regions.h"
#include "lab/world/world.h"

namespace regionlab {

class WriteWatch {
 public:
  // The region that a request is for, and the server that has it in hand.
  struct Place {
    const KnownRegion& region;
    NodeId server;
    Time arrived;
  };

  void note_power_loss();
  // Its cells may come and go without a client's write: by a TTL, a bulk load, a restore or a dropped family.
  void give_up_on(TableIndex table);

  bool would_follow_counter(TableIndex table, const Mutation& mutation) const {
    return mutation.kind == MutationKind::increment && counters_.would_follow(table, mutation);
  }
  void hear_write(const World& world, const Place& place, const Action& action, bool durable, bool row_is_new);
  void hear_refusal(TableIndex table, const Mutation& mutation) { counters_.hear_refusal(table, mutation); }
  void hear_silence(const Action& action);
  std::vector<Finding> hear_answer(const Place& place, const Action& action, const Result& result, bool durable,
                                   Time now);
  // Of a whole row that no delete has touched.
  std::optional<Finding> hear_row(const Place& place, BytesView row, std::span<const Cell> cells);

  bool has_only_synced_writes(TableIndex table) const { return table >= tables_.size() || tables_[table].only_synced; }
  bool checks_rows(TableIndex table) const {
    return table < tables_.size() && tables_[table].atomicity.has_anything_to_check();
  }
  std::int64_t rows_checked() const { return rows_checked_; }
  std::int64_t commits_checked() const { return commits_checked_; }
  std::int64_t increments_checked() const { return counters_.answers_checked(); }

 private:
  struct Table {
    AtomicityCheck atomicity;
    bool only_synced = true;
    bool follows_counters = true;
  };

  Table& table_at(TableIndex table);

  std::vector<Table> tables_;
  CounterCheck counters_;
  Cow<std::set<std::shared_ptr<const Mutation>>> puts_in_doubt_;  // only looked up, so addresses decide nothing
  bool power_was_lost_ = false;
  std::int64_t rows_checked_ = 0;
  std::int64_t commits_checked_ = 0;
};

}  // namespace regionlab
