// StochasticLoadBalancer's two decisions: whether the cluster needs balancing, and which regions to move. Pure.
#pragma once

#include <cstdint>

#include "base/random.h"
#include "engine/master/balancer/placement.h"

namespace regionlab::master {

struct Imbalance {
  enum class Reason : std::uint8_t {
    none,
    idle_server,    // one has no region while another has two
    sloppy_server,  // a count lies outside `floor` to `ceiling`
    cost,
  };
  Reason reason = Reason::none;
  std::int64_t fewest = 0, most = 0;  // regions on a server
  std::int64_t floor = 0, ceiling = 0;
};

Imbalance find_imbalance(const Placement& placement, const MasterSettings& settings);

// Tries random moves and swaps, and keeps those that lower the cost. Returns how many it tried.
std::int64_t improve(Placement& placement, const MasterSettings& settings, Random& random);

}  // namespace regionlab::master
