// The locks of procedures. A procedure queues for all of its locks when it is submitted, and holds them to its end.
// Every queue is in the order of procedure ids. So there is no deadlock, and a new master that queues the procedures
// again grants just what the old one had granted.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/protocol/server_calls.h"

namespace regionlab::master {

struct Lock {
  std::string resource;
  bool exclusive = true;

  static Lock on_namespace(std::string_view space) { return {std::string("namespace ").append(space)}; }
  static Lock on_table(const TableName& table) { return {"table " + table}; }
  static Lock on_snapshot(const std::string& snapshot) { return {"snapshot " + snapshot}; }
  // Held by a split, a merge or the janitor.
  static Lock on_region(RegionId region) { return {"region " + std::to_string(region.value)}; }
  // Held by the one procedure that opens or closes the region. It takes no other lock, so recovery never has to wait
  // for an operation that is waiting for recovery.
  static Lock on_transition(RegionId region) { return {"transition " + std::to_string(region.value)}; }

  Lock shared() && { return {std::move(resource), false}; }
};

class LockTable {
 public:
  void enqueue(ProcedureId procedure, const std::vector<Lock>& locks);
  bool is_granted(ProcedureId procedure, const std::vector<Lock>& locks) const;
  // Returns the procedures that have come to the front of one of these queues.
  std::vector<ProcedureId> release(ProcedureId procedure, const std::vector<Lock>& locks);

  // Whether a newcomer would have to wait for it.
  bool is_taken(const Lock& lock) const;

 private:
  struct Queue {
    std::set<ProcedureId> exclusive, shared;

    bool admits(ProcedureId procedure, bool exclusively) const;
  };

  std::map<std::string, Queue> queues_;
};

}  // namespace regionlab::master
