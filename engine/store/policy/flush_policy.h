// Which of a region's stores take part in a flush: HBase's FlushAllLargeStoresPolicy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/config/settings.h"

namespace regionlab::store {

struct MemstoreFacts {
  std::int64_t heap_size = 0;
  Duration oldest_edit_age;       // zero if it is empty
  std::int64_t edits_behind = 0;  // the region's edits since this store's oldest unflushed one
};

struct FlushChoice {
  std::vector<std::size_t> stores;  // positions, ascending
  std::int64_t lower_bound = 0;     // a store above this is large
  bool none_stood_out = false;      // no store is large or old, so all are flushed
};

// Takes one entry for each family of the table.
FlushChoice stores_to_flush(std::span<const MemstoreFacts> stores, const RegionSettings& settings);

}  // namespace regionlab::store
