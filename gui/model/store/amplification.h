// The three prices that a log-structured store pays: in bytes written, in files read, and in space.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "gui/model/data/cell_walk.h"
#include "gui/model/store/region_sight.h"
#include "lab/scenario/run.h"

namespace regionlab::gui {

// Weighs every cell of a region, a slice at a time.
class SpaceMeter {
 public:
  struct Weight {
    std::int64_t stored = 0, readable = 0;
  };

  // True once the weight is up to date. While the run plays, a large region is weighed again only when its files
  // change.
  bool work(const RegionSight& sight, Timestamp clock, bool playing);
  // The latest that was finished, of this region.
  const std::optional<Weight>& weight() const { return weight_; }

 private:
  struct Contents {
    RegionId region;
    std::string files;
    std::int64_t memstore = 0;
    Timestamp second = 0;  // only if cells expire

    bool operator==(const Contents&) const = default;
  };

  static Contents contents_of(const store::RegionStores& stores, Timestamp clock);

  Contents weighed_;
  std::optional<Weight> weight_;

  std::optional<store::RegionStores> weighing_;
  Timestamp clock_ = 0;
  std::size_t next_store_ = 0;
  std::optional<CellWalk> walk_;
  Weight sum_;
};

struct Amplification {
  Phrase name, short_name;
  Text value;
  Text reckoning;
};

// Write, read and space.
std::array<Amplification, 3> amplification_of(const RegionSight& sight, const SpaceMeter& space,
                                              const StoreHistory& history, const Run& run);

}  // namespace regionlab::gui
