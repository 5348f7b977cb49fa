#include "lab/timeline/footprint.h"

#include <algorithm>
#include <cmath>

#include "engine/server/region.h"
#include "lab/scenario/run.h"
#include "lab/world/regions_by_server.h"

namespace regionlab {
namespace {

// As measured: a leaf of a memstore's tree with its share of the branches, and how many cells there are for each; and
// the parts of a copy that are never shared or soon cease to be.
constexpr double kTreeNodeBytes = 1250, kCellsPerTreeNode = 21;
// On average, from how a memstore flattens its tree.
constexpr std::int64_t kCellsInASmallTree = 256, kCellsToOneInATree = 16, kFlatteningsPerCell = 9;
constexpr std::int64_t kBytesPerCopy = 300 * kKilobyte, kBytesPerRegion = 2 * kKilobyte;

struct Holdings {
  std::int64_t regions = 0;
  std::int64_t cells = 0;    // in memstores
  std::int64_t records = 0;  // the ledger, the journal and the like, which only grow
};

Holdings holdings_of(const Run& run) {
  Holdings holdings{.records = run.memory()};
  const dfs::FileSystem& files = run.world().files();
  for (const dfs::FileId id : files.files_under("/hbase")) holdings.records -= files.find(id)->bytes.size();
  for (const HostedRegion& hosted : regions_by_server(run.world(), true)) {
    const store::RegionStores& stores = hosted.region->stores;
    ++holdings.regions;
    holdings.cells += (stores.heap_size() - stores.data_size()) / cell_heap_size(0);
    holdings.records -= stores.heap_size();
  }
  return holdings;
}

std::int64_t new_file_bytes(const Run& earlier, const Run& later) {
  const dfs::FileSystem& files = later.world().files();
  std::int64_t bytes = 0;
  for (const dfs::FileId id : files.files_under("/hbase")) {
    const dfs::File* before = earlier.world().files().find(id);
    bytes += std::max<std::int64_t>(files.find(id)->bytes.size() - (before != nullptr ? before->bytes.size() : 0), 0);
  }
  return bytes;
}

// A write copies the tree node that it lands in, unless another has, and brings the next flat array nearer. Keys at
// random are the worst case.
std::int64_t copied_index_bytes(const Holdings& holdings, std::size_t writes) {
  const std::int64_t in_trees =
      std::clamp(holdings.regions * kCellsInASmallTree, holdings.cells / kCellsToOneInATree, holdings.cells);
  const double nodes = static_cast<double>(in_trees + 1) / kCellsPerTreeNode;
  const std::int64_t flattened = std::min(count_of(writes) * kFlatteningsPerCell, holdings.cells - in_trees);
  return std::llround(kTreeNodeBytes * nodes * (1 - std::exp(-static_cast<double>(writes) / nodes))) +
         flattened * count_of(sizeof(store::CellEntry));
}

}  // namespace

std::int64_t added_footprint(const Run& earlier, const Run& later) {
  const Holdings before = holdings_of(earlier);
  const Holdings after = holdings_of(later);
  const std::size_t writes = later.wiretap().ledger().entries().size() - earlier.wiretap().ledger().entries().size();
  const std::int64_t new_cell_bytes = later.wiretap().bytes_written() - earlier.wiretap().bytes_written();
  return new_file_bytes(earlier, later) + new_cell_bytes + std::max<std::int64_t>(after.records - before.records, 0) +
         copied_index_bytes(after, writes) + kBytesPerCopy + kBytesPerRegion * after.regions;
}

}  // namespace regionlab
