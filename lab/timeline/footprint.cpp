#include "lab/timeline/footprint.h"

#include <algorithm>
#include <cmath>

#include "engine/store/cell_entry.h"
#include "lab/scenario/run.h"

namespace regionlab {
namespace {

// As measured: a leaf of a memstore's tree with its share of the branches, and how many cells there are for each; and
// the parts of a copy that are never shared or soon cease to be.
constexpr double kTreeNodeBytes = 1250, kCellsPerTreeNode = 21;
// On average, from how a memstore flattens its tree.
constexpr std::int64_t kCellsInASmallTree = 256, kCellsToOneInATree = 16, kFlatteningsPerCell = 9;
constexpr std::int64_t kBytesPerCopy = 300 * kKilobyte, kBytesPerRegion = 2 * kKilobyte;

// A write copies the tree node that it lands in, unless another has, and brings the next flat array nearer. Keys at
// random are the worst case.
std::int64_t copied_index_bytes(const MemoryParts& parts, std::size_t writes) {
  const std::int64_t in_trees =
      std::clamp(parts.regions * kCellsInASmallTree, parts.memstore_cells / kCellsToOneInATree, parts.memstore_cells);
  const double nodes = static_cast<double>(in_trees + 1) / kCellsPerTreeNode;
  const std::int64_t flattened = std::min(count_of(writes) * kFlatteningsPerCell, parts.memstore_cells - in_trees);
  return std::llround(kTreeNodeBytes * nodes * (1 - std::exp(-static_cast<double>(writes) / nodes))) +
         flattened * count_of(sizeof(store::CellEntry));
}

}  // namespace

std::int64_t added_footprint(const Run& earlier, const Run& later) {
  const MemoryParts after = later.memory_parts();
  const std::size_t writes = later.wiretap().ledger().entries().size() - earlier.wiretap().ledger().entries().size();
  const std::int64_t new_file_bytes = later.world().files().bytes_taken() - earlier.world().files().bytes_taken();
  const std::int64_t new_cell_bytes = later.wiretap().bytes_written() - earlier.wiretap().bytes_written();
  const std::int64_t new_records = std::max<std::int64_t>(after.records - earlier.memory_parts().records, 0);
  // What was written and dropped again in between is kept by neither.
  return std::min(new_file_bytes, after.files) + std::min(new_cell_bytes, after.memstores) + new_records +
         copied_index_bytes(after, writes) + kBytesPerCopy + kBytesPerRegion * after.regions;
}

}  // namespace regionlab
