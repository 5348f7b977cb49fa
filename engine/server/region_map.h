// The regions on one server, by id. Copies of the world share those that have not changed.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/cow.h"
#include "engine/server/region.h"

namespace regionlab::server {

class RegionMap {
 public:
  const Region* find(RegionId id) const { return holds(id) ? &*regions_[position(id)] : nullptr; }
  Region* edit(RegionId id) {
    const std::size_t at = position(id);
    return at < ids_.size() && ids_[at] == id ? &regions_[at].edit() : nullptr;
  }

  void add(Region region) {
    const auto at = static_cast<std::ptrdiff_t>(position(region.id()));
    ids_.insert(ids_.begin() + at, region.id());
    regions_.emplace(regions_.begin() + at, std::move(region));
  }
  void erase(RegionId id) {
    const auto at = static_cast<std::ptrdiff_t>(position(id));
    ids_.erase(ids_.begin() + at);
    regions_.erase(regions_.begin() + at);
  }

  const std::vector<RegionId>& ids() const { return ids_; }
  const std::vector<Cow<Region>>& all() const { return regions_; }

 private:
  std::size_t position(RegionId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(ids_, id) - ids_.begin());
  }
  bool holds(RegionId id) const { return std::ranges::binary_search(ids_, id); }

  std::vector<RegionId> ids_;
  std::vector<Cow<Region>> regions_;
};

}  // namespace regionlab::server
