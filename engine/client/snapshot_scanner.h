// HBase's TableSnapshotScanner: reads a snapshot's store files straight from the file system, with no help from any
// region server or master. The reading takes no simulated time.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "engine/client/scan_position.h"
#include "engine/client/scanners.h"
#include "engine/dfs/region_files.h"
#include "engine/store/read/region_scanner.h"

namespace regionlab::client {

class SnapshotScanner {
 public:
  static std::expected<SnapshotScanner, Failure> open(Context& context, const std::string& snapshot, Scan scan);

  std::expected<ScanPage, Failure> next(Context& context);

 private:
  SnapshotScanner(TableDescriptor table, std::vector<dfs::RegionManifest> regions, Scan scan)
      : table_(std::move(table)), regions_(std::move(regions)), position_(std::move(scan)) {}

  std::expected<void, Failure> open_next_region(Context& context, store::ReadContext& read);

  TableDescriptor table_;
  std::vector<dfs::RegionManifest> regions_;
  ScanPosition position_;
  RegionInfo region_;
  std::optional<store::RegionScanner> scanner_;  // of that region
};

}  // namespace regionlab::client
