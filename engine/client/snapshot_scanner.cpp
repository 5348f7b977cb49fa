#include "engine/client/snapshot_scanner.h"

#include <algorithm>

#include "engine/dfs/layout.h"

namespace regionlab::client {

std::expected<SnapshotScanner, Failure> SnapshotScanner::open(Context& context, const std::string& snapshot,
                                                              Scan scan) {
  auto table = dfs::read_snapshot_table(context.files(), snapshot);
  if (!table) {
    return std::unexpected(
        Failure{Exception::snapshot_does_not_exist, "Snapshot '" + snapshot + "' doesn't exist on the filesystem"});
  }
  return SnapshotScanner(std::move(*table), dfs::read_manifests(context.files(), dfs::snapshot_directory(snapshot)),
                         std::move(scan));
}

std::expected<void, Failure> SnapshotScanner::open_next_region(Context& context, store::ReadContext& read) {
  const Scan& rest = *position_.rest();
  const auto manifest = std::ranges::find_if(regions_, [&](const dfs::RegionManifest& candidate) {
    return covers(candidate.region, rest.start_row, position_.side());
  });
  if (manifest == regions_.end()) {
    return std::unexpected(
        Failure{Exception::io, "The snapshot has no region for " + to_string_binary(rest.start_row)});
  }
  region_ = manifest->region;
  auto stores = store::RegionStores::make(region_, table_, context.settings());
  if (!stores) return std::unexpected(Failure{Exception::do_not_retry, stores.error().en});
  for (const dfs::StoreFileEntry& entry : manifest->files) {
    auto file = dfs::open_store_file(context.files(), entry);
    if (!file) return std::unexpected(file.error());
    if (store::Store* family = stores->find(entry.family)) family->add_file(std::move(*file));
  }
  return store::RegionScanner::open(*stores, rest, read).transform([&](store::RegionScanner&& scanner) {
    scanner_ = std::move(scanner);
  });
}

std::expected<ScanPage, Failure> SnapshotScanner::next(Context& context) {
  store::ReadContext read{.now = context.clock()};
  ScanPage page;
  while (page.rows.empty() && !position_.finished()) {
    if (!scanner_) {
      if (const auto opened = open_next_region(context, read); !opened) return std::unexpected(opened.error());
    }
    store::ScanLimits limits{.heap_size = context.settings().client.scanner_max_result_size};
    if (position_.rows_left() > 0) limits.rows = position_.rows_left();
    const auto found = scanner_->next(limits, read);
    if (!found) return std::unexpected(found.error());
    position_.accept(found->results, found->ends_mid_row, page.rows);
    if (!found->exhausted) continue;
    scanner_.reset();
    position_.leave(region_);
  }
  page.finished = position_.finished();
  page.report = std::move(read.report);
  return page;
}

}  // namespace regionlab::client
