#include "lab/checks/known_regions.h"

#include <absl/container/flat_hash_map.h>

namespace regionlab {

// Only looked up, so its order decides nothing.
struct KnownRegions::Index {
  absl::flat_hash_map<std::uint64_t, Cow<KnownRegion>> by_id;
};

KnownRegions::KnownRegions() = default;

const KnownRegion* KnownRegions::find(RegionId id) const {
  const auto found = index_->by_id.find(id.value);
  return found == index_->by_id.end() ? nullptr : &*found->second;
}

KnownRegion& KnownRegions::edit_or_add(RegionId id) { return index_.edit().by_id[id.value].edit(); }

}  // namespace regionlab
