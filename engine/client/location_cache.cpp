#include "engine/client/location_cache.h"

#include <utility>

namespace regionlab::client {

bool covers(const RegionInfo& region, BytesView row, Side side) {
  if (side == Side::at) return region.contains(row);
  if (row.empty()) return region.end_key.empty();
  return region.start_key < row && (region.end_key.empty() || row <= region.end_key);
}

const Location* LocationCache::find(BytesView row, Side side) const {
  auto after = side == Side::before && row.empty() ? by_start_key_.end() : by_start_key_.lower_bound(row);
  if (side == Side::at && after != by_start_key_.end() && after->first == row) return &after->second;
  if (after == by_start_key_.begin()) return nullptr;
  const Location& nearest = (--after)->second;
  return covers(*nearest.region, row, side) ? &nearest : nullptr;
}

void LocationCache::add(Location location) {
  const RegionInfo& region = *location.region;
  if (const Location* straddler = find(region.start_key, Side::at)) {
    by_start_key_.erase(Bytes(straddler->region->start_key));
  }
  for (auto next = by_start_key_.lower_bound(region.start_key);
       next != by_start_key_.end() && region.contains(next->first);
       next = by_start_key_.lower_bound(region.start_key)) {
    by_start_key_.erase(Bytes(next->first));
  }
  Bytes start_key = region.start_key;
  by_start_key_.put(std::move(start_key), std::move(location));
}

void LocationCache::remove(const Location& stale) {
  const auto found = by_start_key_.find(stale.region->start_key);
  if (found == by_start_key_.end()) return;
  if (found->second.region->id == stale.region->id && found->second.server == stale.server) {
    by_start_key_.erase(Bytes(found->first));
  }
}

}  // namespace regionlab::client
