#include "engine/master/balancer/placement.h"

#include <algorithm>
#include <cmath>

namespace regionlab::master {
namespace {

// There is one rack, so this cost is always 0. Its weight still counts in the mean.
constexpr double kRackLocalityWeight = 15;
constexpr double kFixedPoint = 0x1p40;

std::int64_t in_fixed_point(double cost) { return static_cast<std::int64_t>(cost * kFixedPoint); }

double share(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::int64_t bytes_on(const RegionFacts& region, std::size_t server) {
  const auto found = region.local_bytes.find(server);
  return found == region.local_bytes.end() ? 0 : found->second;
}

Skew skew_of(std::size_t servers, const std::vector<RegionFacts>& regions, const auto& amount_of) {
  std::vector<std::int64_t> amounts(servers);
  for (const RegionFacts& region : regions) amounts[region.server] += amount_of(region);
  return Skew(std::move(amounts));
}

}  // namespace

// std::sqrt is exactly rounded, and so the same everywhere.
Skew::Skew(std::vector<std::int64_t> amounts) : amounts_(std::move(amounts)) {
  std::int64_t total = 0;
  for (const std::int64_t amount : amounts_) {
    total += amount;
    squares_ += amount * amount;
  }
  const std::int64_t servers = std::ssize(amounts_);
  const std::int64_t low = total / servers;
  const std::int64_t high_servers = total % servers;
  const std::int64_t fewest_squares = high_servers * (low + 1) * (low + 1) + (servers - high_servers) * low * low;
  squares_if_even_ = share(total * total, servers);
  best_ = std::sqrt(std::max(0.0, static_cast<double>(fewest_squares) - squares_if_even_));
  worst_ = std::sqrt(std::max(0.0, static_cast<double>(total * total) - squares_if_even_));
}

void Skew::shift(std::size_t from, std::size_t to, std::int64_t amount) {
  squares_ += 2 * amount * (amounts_[to] - amounts_[from] + amount);
  amounts_[from] -= amount;
  amounts_[to] += amount;
}

double Skew::cost() const {
  if (worst_ <= best_) return 0;
  return (std::sqrt(std::max(0.0, static_cast<double>(squares_) - squares_if_even_)) - best_) / (worst_ - best_);
}

Placement::Placement(std::size_t servers, const std::vector<RegionFacts>& regions, const MasterSettings& weights)
    : regions_(regions),
      weights_(weights),
      by_server_(servers),
      counts_(skew_of(servers, regions, [](const RegionFacts&) { return 1; })) {
  for (std::size_t load = 0; load < Loads().size(); ++load) {
    loads_.push_back(skew_of(servers, regions, [&](const RegionFacts& region) { return region.loads[load]; }));
  }
  std::vector<std::vector<std::int64_t>> tables;
  for (const RegionFacts& region : regions) {
    by_server_[region.server].push_back(places_.size());
    places_.push_back({region.server, by_server_[region.server].size() - 1});
    if (region.table >= tables.size()) tables.resize(region.table + 1, std::vector<std::int64_t>(servers));
    ++tables[region.table][region.server];

    std::int64_t best = 0;
    for (const auto& [server, bytes] : region.local_bytes) best = std::max(best, bytes);
    best_local_bytes_ += best;
    local_bytes_ += bytes_on(region, region.server);
  }
  for (auto& counts : tables) table_skew_ += in_fixed_point(tables_.emplace_back(std::move(counts)).cost());
}

void Placement::move(std::size_t region, std::size_t server) {
  const RegionFacts& facts = regions_[region];
  const Place from = places_[region];
  if (from.server == server) return;
  std::vector<std::size_t>& left = by_server_[from.server];
  places_[left.back()].position = from.position;
  left[from.position] = left.back();
  left.pop_back();
  places_[region] = {server, by_server_[server].size()};
  by_server_[server].push_back(region);

  counts_.shift(from.server, server, 1);
  for (std::size_t load = 0; load < loads_.size(); ++load) loads_[load].shift(from.server, server, facts.loads[load]);
  Skew& table = tables_[facts.table];
  table_skew_ -= in_fixed_point(table.cost());
  table.shift(from.server, server, 1);
  table_skew_ += in_fixed_point(table.cost());
  local_bytes_ += bytes_on(facts, server) - bytes_on(facts, from.server);
  if (from.server == facts.server) ++moved_;
  if (server == facts.server) --moved_;
}

double Placement::table_skew_cost() const { return static_cast<double>(table_skew_) / kFixedPoint; }

double Placement::locality_cost() const { return share(best_local_bytes_ - local_bytes_, best_local_bytes_); }

double Placement::cost() const {
  const std::pair<double, double> weighted_costs[] = {
      {weights_.region_count_weight, region_count_cost()},
      {weights_.table_skew_weight, table_skew_cost()},
      {weights_.locality_weight, locality_cost()},
      {kRackLocalityWeight, 0},
      {weights_.move_weight, share(moved_, std::ssize(regions_))},
      {weights_.read_request_weight, loads_[0].cost()},
      {weights_.write_request_weight, loads_[1].cost()},
      {weights_.memstore_size_weight, loads_[2].cost()},
      {weights_.store_file_size_weight, loads_[3].cost()},
  };
  double sum = 0;
  double weights = 0;
  for (const auto& [weight, cost] : weighted_costs) {
    sum += weight * cost;
    weights += weight;
  }
  return sum / weights;
}

}  // namespace regionlab::master
