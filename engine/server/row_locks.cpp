#include "engine/server/row_locks.h"

#include <algorithm>

namespace regionlab::server {

bool RowLocks::is_first_in_line(std::size_t position) const {
  const Request& request = requests_[position];
  return std::ranges::none_of(std::span(requests_).first(position), [&](const Request& earlier) {
    if (!request.exclusive && !earlier.exclusive) return false;
    const Request& sole = request.exclusive ? request : earlier;
    const Request& other = request.exclusive ? earlier : request;
    return std::ranges::contains(other.mutations, sole.mutations.front().row(), &Action::row);
  });
}

bool RowLocks::acquire(SlotId call, std::span<const Action> mutations, bool exclusive) {
  requests_.push_back({call, mutations, exclusive});
  return requests_.back().granted = is_first_in_line(requests_.size() - 1);
}

std::vector<SlotId> RowLocks::release(SlotId call) {
  requests_.erase(std::ranges::find(requests_, call, &Request::call));
  std::vector<SlotId> granted;
  for (std::size_t position = 0; position < requests_.size(); ++position) {
    if (requests_[position].granted || !is_first_in_line(position)) continue;
    requests_[position].granted = true;
    granted.push_back(requests_[position].call);
  }
  return granted;
}

bool RowLocks::is_waiting(SlotId call) const {
  const auto found = std::ranges::find(requests_, call, &Request::call);
  return found != requests_.end() && !found->granted;
}

}  // namespace regionlab::server
