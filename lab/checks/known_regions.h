// The regions of user tables, as the wiretap learns of them: from the master's orders to open them.
#pragma once

#include <map>

#include "base/cow.h"
#include "engine/model/mutation.h"
#include "engine/model/region_info.h"
#include "lab/journal/metrics.h"

namespace regionlab {

struct KnownRegion {
  RegionInfo info;
  TableIndex table = 0;
  Durability durability = Durability::sync_wal;
  std::map<NodeId, Time> opened;  // when each server was last told to
  NodeId owner;                   // where it last did open
  Time owned_since;
};

class KnownRegions {
 public:
  KnownRegions();

  // Null for a system table's region.
  const KnownRegion* find(RegionId id) const;
  KnownRegion& edit_or_add(RegionId id);

 private:
  struct Index;
  Cow<Index> index_;
};

}  // namespace regionlab
