// What a part of the cluster stores as a frame ends.
#pragma once

#include <algorithm>

#include "lab/journal/metrics.h"

namespace regionlab {

inline Frame::StorageRow sum_storage(const Frame& frame, const Scope& scope) {
  Frame::StorageRow sum;
  for (const Frame::StorageRow& row : frame.storage) {
    if (!scope.includes({.server = row.server, .table = row.table})) continue;
    sum.regions += row.regions;
    sum.empty_regions += row.empty_regions;
    sum.store_files += row.store_files;
    sum.file_bytes += row.file_bytes;
    sum.memstore_bytes += row.memstore_bytes;
    sum.largest_region = std::max(sum.largest_region, row.largest_region);
  }
  return sum;
}

}  // namespace regionlab
