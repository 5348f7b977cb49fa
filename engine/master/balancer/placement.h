// Where regions are, and what StochasticLoadBalancer thinks of it. Each cost runs from 0 to 1 and is kept up to date in
// constant time for each move. Sums are integers, so that undoing a move restores them exactly.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "engine/config/settings.h"

namespace regionlab::master {

// Read rate, write rate, memstore size and store file size, each in any unit.
using Loads = std::array<std::int64_t, 4>;

struct RegionFacts {
  std::size_t server = 0;  // servers and tables are numbered from 0
  std::size_t table = 0;
  Loads loads{};
  std::map<std::size_t, std::int64_t> local_bytes;  // of its files, by the server whose host has them
};

// How unevenly something is spread over the servers: the root of the summed squared deviations, scaled between its best
// and its worst case.
class Skew {
 public:
  explicit Skew(std::vector<std::int64_t> amounts);

  void shift(std::size_t from, std::size_t to, std::int64_t amount);
  double cost() const;

 private:
  std::vector<std::int64_t> amounts_;
  std::int64_t squares_ = 0;
  double squares_if_even_ = 0;
  double best_ = 0, worst_ = 0;
};

class Placement {
 public:
  // The regions must outlive it.
  Placement(std::size_t servers, const std::vector<RegionFacts>& regions, const MasterSettings& weights);

  void move(std::size_t region, std::size_t server);

  std::size_t servers() const { return by_server_.size(); }
  const std::vector<RegionFacts>& regions() const { return regions_; }
  std::size_t server_of(std::size_t region) const { return places_[region].server; }
  const std::vector<std::size_t>& regions_on(std::size_t server) const { return by_server_[server]; }

  double region_count_cost() const { return counts_.cost(); }
  double table_skew_cost() const;  // summed over the tables, as in HBase, so it can pass 1
  double locality_cost() const;
  double cost() const;  // the weighted mean of all

 private:
  struct Place {
    std::size_t server = 0;
    std::size_t position = 0;  // in that server's list
  };

  const std::vector<RegionFacts>& regions_;
  const MasterSettings& weights_;
  std::vector<Place> places_;
  std::vector<std::vector<std::size_t>> by_server_;

  Skew counts_;
  std::vector<Skew> loads_;
  std::vector<Skew> tables_;
  std::int64_t table_skew_ = 0;  // in fixed point
  std::int64_t local_bytes_ = 0, best_local_bytes_ = 0;
  std::int64_t moved_ = 0;
};

}  // namespace regionlab::master
