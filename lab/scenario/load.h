// Starts a scenario's workloads, each at its time, and hands those that only read the rows that others have written.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "lab/checks/ledger.h"
#include "lab/scenario/scenario.h"
#include "lab/workload/row_list.h"
#include "lab/world/world.h"

namespace regionlab {

struct Target;

class Load {
 public:
  Load() = default;
  // Adds a process for each workload.
  Load(const Scenario& scenario, World& world);

  // Tells a workload to write its preload, and returns the tables that it goes to.
  static std::vector<Target> start_preload(NodeId node, Timestamp until, World& world, const Metrics& metrics,
                                           const Ledger& ledger);
  void start_clock(const World& world);

  bool has_rows_to_lend(const Ledger& ledger) const {
    return !borrowers_.empty() && next_loan_ == Time::forever() && ledger.entries().size() > entries_seen_;
  }
  void plan_loan(Time now);
  Time next_time() const;
  void start_due(World& world, const Metrics& metrics, const Ledger& ledger);

  // How many of the ledger's first entries it will never read again; some of those may then be dropped.
  std::size_t entries_done_with(const World& world) const;
  void note_dropped(std::size_t entries);

  std::int64_t memory(const World& world) const;

 private:
  void lend_rows(World& world, const Ledger& ledger);

  std::map<NodeId, Time> starts_;  // of those that have not begun
  std::map<NodeId, TableIndex> borrowers_;
  std::map<TableIndex, RowList> rows_;
  std::size_t entries_seen_ = 0;
  Time next_loan_ = Time::forever();
};

}  // namespace regionlab
