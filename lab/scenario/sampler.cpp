#include "lab/scenario/sampler.h"

#include <algorithm>

#include "engine/dfs/region_files.h"
#include "engine/server/region.h"
#include "lab/scenario/offline_regions.h"
#include "lab/shell/session.h"
#include "lab/workload/workload.h"
#include "lab/world/cluster.h"

namespace regionlab {
namespace {

// The daughters of a split each refer to the whole of a parent's file, and hold about half of it.
std::int64_t own_bytes(std::int64_t file_size, bool is_reference) { return is_reference ? file_size / 2 : file_size; }

std::int64_t own_file_bytes(const store::RegionStores& stores) {
  std::int64_t bytes = 0;
  for (const store::Store& store : stores.stores()) {
    for (const store::StoreFile& file : store.files()) bytes += own_bytes(file.size(), file.is_reference());
  }
  return bytes;
}

// It never counts as empty, since it may have edits in a dead server's WAL.
void add_offline(const dfs::FileSystem& files, const RegionInfo& region, Frame::StorageRow& row) {
  std::int64_t bytes = 0;
  for (const dfs::StoreFileEntry& entry : dfs::list_store_files(files, region)) {
    ++row.store_files;
    if (const dfs::File* data = files.find(entry.data)) bytes += own_bytes(data->size, entry.is_reference());
  }
  ++row.regions;
  row.file_bytes += bytes;
  row.largest_region = std::max(row.largest_region, bytes);
}

std::vector<Frame::StorageRow> storage_of(const World& world, Metrics& metrics) {
  std::map<std::pair<TableIndex, NodeId>, Frame::StorageRow> sums;
  const auto row_of = [&](const RegionInfo& region, NodeId server) -> Frame::StorageRow& {
    const TableIndex table = metrics.table_index(region.table);
    return sums.try_emplace({table, server}, table, server).first->second;
  };
  std::vector<const RegionInfo*> online;
  for (const auto& [server, region] : hosted_regions(world)) {
    if (is_system_table(region->info().table) || region->phase == server::RegionPhase::loading) continue;
    online.push_back(&region->info());
    Frame::StorageRow& row = row_of(region->info(), server.node);
    const std::int64_t file_bytes = own_file_bytes(region->stores);
    const std::int64_t size = file_bytes + region->stores.data_size();
    ++row.regions;
    row.empty_regions += size == 0 ? 1 : 0;
    row.store_files += region->file_count();
    row.file_bytes += file_bytes;
    row.memstore_bytes += region->stores.data_size();
    row.largest_region = std::max(row.largest_region, size);
  }
  for (const RegionInfo& region : offline_regions(world.files(), online)) {
    add_offline(world.files(), region, row_of(region, NodeId{}));
  }
  std::vector<Frame::StorageRow> rows;
  rows.reserve(sums.size());
  for (const auto& [key, row] : sums) rows.push_back(row);
  return rows;
}

}  // namespace

void Sampler::sample(const World& world, Metrics& metrics, Frame& frame) {
  frame.storage = storage_of(world, metrics);
  const auto sample_errors = [&](NodeId node, const auto& client) {
    for (std::size_t index = 0; index < exception_names().size(); ++index) {
      const auto exception = static_cast<Exception>(index);
      const std::int64_t total = client.failed_attempts(exception);
      const std::int64_t gain = total > 0 ? total - std::exchange(errors_[{node, exception}], total) : 0;
      if (gain > 0) frame.errors.push_back({node, exception, gain});
    }
  };
  for (const NodeId node : world.nodes(Role::shell)) sample_errors(node, world.process<shell::Session>(node).client());
  for (const NodeId node : world.nodes(Role::workload)) {
    const auto& workload = world.process<Workload>(node);
    sample_errors(node, workload);
    const Duration total = workload.thread_time(world.now());
    const Duration gain = total - std::exchange(thread_times_[node], total);
    if (gain > 0_s) frame.busy.push_back({node, gain});
  }
}

}  // namespace regionlab
