#include "lab/scenario/sampler.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "engine/server/region_server.h"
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

void sample_regions(const World& world, Metrics& metrics, Frame& frame) {
  std::vector<Frame::Placement> placements;
  std::map<std::pair<TableIndex, NodeId>, Frame::StorageRow> sums;
  const auto row_of = [&](const RegionInfo& region, NodeId server) -> Frame::StorageRow& {
    metrics.learn_region(region);
    placements.push_back({region.id, server});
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
  frame.storage.reserve(sums.size());
  for (const auto& [key, row] : sums) frame.storage.push_back(row);
  frame.placements = std::make_shared<const std::vector<Frame::Placement>>(std::move(placements));
}

void sample_archives(const dfs::FileSystem& files, const Metrics& metrics, Frame& frame) {
  for (std::size_t index = 0; index < metrics.tables().size(); ++index) {
    const TableName& table = metrics.tables()[index];
    if (is_system_table(table)) continue;
    std::int64_t bytes = 0;
    for (const dfs::FileId file : files.files_under(dfs::archived_path(dfs::table_directory(table))))
      bytes += files.find(file)->size;
    if (bytes > 0) frame.archives.push_back({static_cast<TableIndex>(index), bytes});
  }
}

Frame::ServerRow gauges_of(NodeId node, const server::RegionServer& server) {
  const server::ServerState& state = server.state();
  const auto narrow = [](auto count) { return static_cast<std::int32_t>(count); };
  Frame::ServerRow row{.server = node,
                       .busy_handlers = narrow(state.handlers.busy_handlers()),
                       .queued_calls = narrow(state.handlers.queued_calls()),
                       .queued_flushes = narrow(server.flusher().queued()),
                       .compactions = narrow(server.compactor().compactions().size()),
                       .memstore_bytes = state.memstore_size,
                       .cache_bytes = state.block_cache.size()};
  for (const Cow<server::Region>& region : state.regions.all()) {
    if (is_system_table(region->info().table)) continue;
    ++row.regions;
    for (const store::Store& store : region->stores.stores())
      row.most_store_files = std::max(row.most_store_files, narrow(store.files().size()));
  }
  return row;
}

}  // namespace

void Sampler::sample(const World& world, Metrics& metrics, Frame& frame) {
  sample_regions(world, metrics, frame);
  sample_archives(world.files(), metrics, frame);
  sample_servers(world, frame);
  sample_clients(world, frame);
}

void Sampler::sample_servers(const World& world, Frame& frame) {
  const auto share = [&](const sim::Resource& resource, Duration& before) {
    const Duration total = resource.busy_time(world.now());
    const Duration gain = total - std::exchange(before, total);
    if (frame.end == frame.start) return 0.0F;
    return static_cast<float>(std::clamp(gain.seconds() / (frame.end - frame.start).seconds(), 0.0, 1.0));
  };
  for (const NodeId node : world.nodes(Role::server)) {
    const sim::Host& host = world.kernel().host(world.kernel().host_of(node));
    Frame::ServerRow row = gauges_of(node, world.process<server::RegionServer>(node));
    row.cpu_share = share(host.cpu, busy_times_[node].cpu);
    row.disk_share = share(host.disk, busy_times_[node].disk);
    if (world.is_running(node)) frame.servers.push_back(row);
  }
}

void Sampler::sample_clients(const World& world, Frame& frame) {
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
