#include "engine/master/balancer/search.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace regionlab::master {
namespace {

// HBase sorts the servers at each step to find the fullest and the emptiest. The extremes of a few drawn at random
// steer the search as well, in constant time.
constexpr int kServersSampled = 4;

struct Action {
  std::size_t region = 0;
  std::size_t server = 0;
  bool swap = false;  // with one of that server's regions
};

Action random_action(const Placement& placement, Random& random) {
  const std::size_t region = random.below(placement.regions().size());
  const std::size_t server = random.below(placement.servers());
  return {region, server, random.chance(0.5)};
}

Action full_to_empty(const Placement& placement, Random& random) {
  Action action = random_action(placement, random);
  std::size_t fullest = placement.server_of(action.region);
  for (int sample = 0; sample < kServersSampled; ++sample) {
    const std::size_t server = random.below(placement.servers());
    if (placement.regions_on(server).size() > placement.regions_on(fullest).size()) fullest = server;
    if (placement.regions_on(server).size() < placement.regions_on(action.server).size()) action.server = server;
  }
  return {random.pick(placement.regions_on(fullest)), action.server};
}

// To a host that has its files, or else back to where it came from.
Action homewards(const Placement& placement, Random& random) {
  Action action = random_action(placement, random);
  const RegionFacts& region = placement.regions()[action.region];
  action.server = region.server;
  if (!region.local_bytes.empty() && random.chance(0.5)) {
    const auto host = static_cast<std::ptrdiff_t>(random.below(region.local_bytes.size()));
    action.server = std::next(region.local_bytes.begin(), host)->first;
  }
  return action;
}

}  // namespace

Imbalance find_imbalance(const Placement& placement, const MasterSettings& settings) {
  const double mean = static_cast<double>(placement.regions().size()) / static_cast<double>(placement.servers());
  Imbalance found{.fewest = std::ssize(placement.regions()),
                  .floor = static_cast<std::int64_t>(std::floor(mean * (1 - settings.balancer_slop))),
                  .ceiling = static_cast<std::int64_t>(std::ceil(mean * (1 + settings.balancer_slop)))};
  for (std::size_t server = 0; server < placement.servers(); ++server) {
    found.fewest = std::min<std::int64_t>(found.fewest, std::ssize(placement.regions_on(server)));
    found.most = std::max<std::int64_t>(found.most, std::ssize(placement.regions_on(server)));
  }
  if (found.fewest == 0 && found.most > 1) {
    found.reason = Imbalance::Reason::idle_server;
  } else if (settings.balancer_slop >= 0 && (found.fewest < found.floor || found.most > found.ceiling)) {
    found.reason = Imbalance::Reason::sloppy_server;
  } else if (placement.cost() >= settings.balancer_min_cost) {
    found.reason = Imbalance::Reason::cost;
  }
  return found;
}

std::int64_t improve(Placement& placement, const MasterSettings& settings, Random& random) {
  constexpr Action (*kGenerators[])(const Placement&, Random&) = {random_action, full_to_empty, homewards};
  const auto pairs = static_cast<std::int64_t>(placement.regions().size() * placement.servers());
  const std::int64_t steps = std::min(
      settings.balancer_max_steps, std::min(settings.balancer_steps_per_region, settings.balancer_max_steps) * pairs);
  double cost = placement.cost();
  for (std::int64_t step = 0; step < steps; ++step) {
    const Action action = kGenerators[random.below(std::size(kGenerators))](placement, random);
    const std::size_t from = placement.server_of(action.region);
    if (from == action.server) continue;
    std::optional<std::size_t> other;
    if (action.swap && !placement.regions_on(action.server).empty()) {
      other = random.pick(placement.regions_on(action.server));
      placement.move(*other, from);
    }
    placement.move(action.region, action.server);
    if (const double tried = placement.cost(); tried < cost) {
      cost = tried;
    } else {
      placement.move(action.region, from);
      if (other) placement.move(*other, action.server);
    }
  }
  return steps;
}

}  // namespace regionlab::master
