// The regions on one server, by id. Copies of the world share those that have not changed.
#pragma once

#include <algorithm>
#include <cstdint>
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
    if (at == ids_.size() || ids_[at] != id) return nullptr;
    last_edits_[at] = ++edits_;
    return &regions_[at].edit();
  }

  void add(Region region) {
    const auto at = static_cast<std::ptrdiff_t>(position(region.id()));
    ids_.insert(ids_.begin() + at, region.id());
    regions_.emplace(regions_.begin() + at, std::move(region));
    last_edits_.insert(last_edits_.begin() + at, ++edits_);
  }
  void erase(RegionId id) {
    const auto at = static_cast<std::ptrdiff_t>(position(id));
    ids_.erase(ids_.begin() + at);
    regions_.erase(regions_.begin() + at);
    last_edits_.erase(last_edits_.begin() + at);
    ++edits_;
  }

  const std::vector<RegionId>& ids() const { return ids_; }
  const std::vector<Cow<Region>>& all() const { return regions_; }

  // By these an onlooker tells what may have changed since it last looked: a count of all changes, and for each region
  // what the count was at its latest.
  std::uint64_t edits() const { return edits_; }
  const std::vector<std::uint64_t>& last_edits() const { return last_edits_; }

 private:
  std::size_t position(RegionId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(ids_, id) - ids_.begin());
  }
  bool holds(RegionId id) const { return std::ranges::binary_search(ids_, id); }

  std::vector<RegionId> ids_;
  std::vector<Cow<Region>> regions_;
  std::vector<std::uint64_t> last_edits_;
  std::uint64_t edits_ = 0;
};

}  // namespace regionlab::server
