// Where a client last saw each region of one table. Entries never expire: only an error shows that one is stale.
#pragma once

#include <memory>

#include "base/cow_map.h"
#include "engine/model/region_info.h"
#include "sim/node_id.h"

namespace regionlab::client {

struct Location {
  std::shared_ptr<const RegionInfo> region;
  NodeId server;  // none: meta lists no address
};

// Whether a region is wanted for a row, or for the row just before it, as by a reversed scan. The row before the empty
// one is the table's last.
enum class Side : bool { at, before };

bool covers(const RegionInfo& region, BytesView row, Side side);

class LocationCache {
 public:
  const Location* find(BytesView row, Side side) const;
  // Evicts the regions that it overlaps, which must have been split, merged or dropped.
  void add(Location location);
  // Does nothing if the cache has learnt something newer since it gave out `stale`.
  void remove(const Location& stale);

 private:
  CowMap<Bytes, Location> by_start_key_;
};

}  // namespace regionlab::client
