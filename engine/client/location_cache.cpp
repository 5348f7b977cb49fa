#include "engine/client/location_cache.h"

#include <utility>

namespace regionlab::client {

bool covers(const RegionInfo& region, BytesView row, Side side) {
  if (side == Side::at) return region.contains(row);
  if (row.empty()) return region.end_key.empty();
  return region.start_key < row && (region.end_key.empty() || row <= region.end_key);
}

const Location* LocationCache::find(BytesView row, Side side) const {
  auto after = by_start_key_.end();
  if (side == Side::at) {
    after = by_start_key_.upper_bound(row);
  } else if (!row.empty()) {
    after = by_start_key_.lower_bound(row);
  }
  if (after == by_start_key_.begin()) return nullptr;
  const Location& nearest = std::prev(after)->second;
  return covers(*nearest.region, row, side) ? &nearest : nullptr;
}

void LocationCache::add(Location location) {
  const RegionInfo& region = *location.region;
  const Location* straddler = find(region.start_key, Side::at);
  const auto first = by_start_key_.lower_bound(straddler != nullptr ? straddler->region->start_key : region.start_key);
  const auto last = region.end_key.empty() ? by_start_key_.end() : by_start_key_.lower_bound(region.end_key);
  by_start_key_.emplace_hint(by_start_key_.erase(first, last), region.start_key, std::move(location));
}

void LocationCache::remove(const Location& stale) {
  const auto found = by_start_key_.find(stale.region->start_key);
  if (found == by_start_key_.end()) return;
  if (found->second.region->id == stale.region->id && found->second.server == stale.server) by_start_key_.erase(found);
}

}  // namespace regionlab::client
