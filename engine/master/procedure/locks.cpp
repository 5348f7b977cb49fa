#include "engine/master/procedure/locks.h"

#include <algorithm>
#include <limits>

namespace regionlab::master {

bool LockTable::Queue::admits(ProcedureId procedure, bool exclusively) const {
  const auto is_ahead = [&](const std::set<ProcedureId>& ids) { return !ids.empty() && *ids.begin() < procedure; };
  return !is_ahead(exclusive) && !(exclusively && is_ahead(shared));
}

void LockTable::enqueue(ProcedureId procedure, const std::vector<Lock>& locks) {
  for (const Lock& lock : locks) {
    Queue& queue = queues_[lock.resource];
    (lock.exclusive ? queue.exclusive : queue.shared).insert(procedure);
  }
}

bool LockTable::is_granted(ProcedureId procedure, const std::vector<Lock>& locks) const {
  return std::ranges::all_of(
      locks, [&](const Lock& lock) { return queues_.at(lock.resource).admits(procedure, lock.exclusive); });
}

std::vector<ProcedureId> LockTable::release(ProcedureId procedure, const std::vector<Lock>& locks) {
  std::vector<ProcedureId> admitted;
  for (const Lock& lock : locks) {
    Queue& queue = queues_.at(lock.resource);
    (lock.exclusive ? queue.exclusive : queue.shared).erase(procedure);
    if (!queue.exclusive.empty() && queue.admits(*queue.exclusive.begin(), true)) {
      admitted.push_back(*queue.exclusive.begin());
    } else if (lock.exclusive) {
      for (auto id = queue.shared.begin(); id != queue.shared.end() && queue.admits(*id, false); ++id) {
        admitted.push_back(*id);
      }
    }
    if (queue.exclusive.empty() && queue.shared.empty()) queues_.erase(lock.resource);
  }
  return admitted;
}

bool LockTable::is_taken(const Lock& lock) const {
  const auto queue = queues_.find(lock.resource);
  return queue != queues_.end() && !queue->second.admits(std::numeric_limits<ProcedureId>::max(), lock.exclusive);
}

}  // namespace regionlab::master
