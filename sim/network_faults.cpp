#include "sim/network_faults.h"

#include <algorithm>

namespace regionlab::sim {

Duration NetworkFaults::delay_of(NodeId node) const {
  const auto found = delays_.find(node);
  return found == delays_.end() ? Duration{} : found->second;
}

std::optional<Trap> NetworkFaults::spring(NodeId from, NodeId to, std::string_view type) {
  const auto found = std::ranges::find_if(traps_, [&](const Trap& trap) {
    return trap.from == from && trap.to == to && (trap.type.empty() || trap.type == type);
  });
  if (found == traps_.end()) return std::nullopt;
  Trap trap = std::move(*found);
  traps_.erase(found);
  return trap;
}

}  // namespace regionlab::sim
