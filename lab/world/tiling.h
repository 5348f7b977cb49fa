// Regions of one table in the order of their keys. It counts the seams at which they fail to meet as they come and go,
// so whether they cover every row exactly once is known without a walk.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "base/cow_map.h"
#include "engine/model/region_info.h"
#include "sim/node_id.h"

namespace regionlab {

class Tiling {
 public:
  struct Tile {
    Bytes start_key;
    NodeId server;  // two servers may hold the same region, if something is badly wrong
    RegionId region;

    auto operator<=>(const Tile&) const = default;
  };
  using Tiles = CowMap<Tile, Bytes>;  // each with its end key

  void add(const RegionInfo& region, NodeId server);
  void remove(const RegionInfo& region, NodeId server);  // it must have been added

  const Tiles& tiles() const { return tiles_; }
  bool has_gap() const { return gaps_ > 0; }
  bool has_overlap() const { return overlaps_ > 0; }

  // These go through all the regions.
  std::map<Bytes, Bytes> gaps() const;  // the end of each range that no region covers, by its start
  std::optional<std::pair<RegionId, RegionId>> last_overlap() const;

 private:
  // Null stands for an end of the key space.
  void count_seam(const Tiles::Entry* left, const Tiles::Entry* right, int change);
  void count_seams_around(const Tile& tile, int change);

  Tiles tiles_;
  std::int64_t gaps_ = 1;
  std::int64_t overlaps_ = 0;
};

}  // namespace regionlab
