#include "lab/scenario/sampler.h"

#include <algorithm>
#include <numeric>

#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"
#include "lab/shell/session.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

// A row for each table that has regions online on a server.
std::vector<Frame::StorageRow> storage_on_servers(const Census& census) {
  std::vector<Frame::StorageRow> rows;
  std::vector<std::size_t> latest_row(census.tables().size(), SIZE_MAX);
  for (const Census::Server& server : census.servers()) {
    for (const Census::Holding& holding : *server.holdings) {
      if (holding.standing == Census::Standing::offline) continue;
      std::size_t& index = latest_row[*holding.table];
      if (index == SIZE_MAX || rows[index].server != server.node) {
        index = rows.size();
        rows.push_back({*holding.table, server.node});
      }
      Frame::StorageRow& row = rows[index];
      const std::int64_t size = holding.file_bytes + holding.memstore_bytes;
      ++row.regions;
      row.empty_regions += size == 0 ? 1 : 0;
      row.store_files += holding.store_files;
      row.file_bytes += holding.file_bytes;
      row.memstore_bytes += holding.memstore_bytes;
      row.largest_region = std::max(row.largest_region, size);
    }
  }
  return rows;
}

// Those online by table and start key, and then the others.
std::vector<Frame::Placement> placements_of(const Census& census, const OfflineRegions& offline,
                                            const Metrics& metrics) {
  std::vector<std::size_t> by_name(census.tables().size());
  std::iota(by_name.begin(), by_name.end(), 0UZ);
  std::ranges::sort(by_name, {}, [&](std::size_t table) -> const TableName& { return metrics.tables()[table]; });
  std::vector<Frame::Placement> placements;
  for (const std::size_t table : by_name) {
    for (const auto& [tile, end_key] : census.tables()[table].online.tiles()) {
      placements.push_back({tile.region, tile.server});
    }
  }
  for (const OfflineRegions::Table& table : offline.tables()) {
    for (const RegionId region : table.regions) placements.push_back({region});
  }
  placements.shrink_to_fit();
  return placements;
}

std::vector<Frame::ArchiveRow> archives_of(const dfs::FileSystem& files, const Metrics& metrics) {
  std::vector<Frame::ArchiveRow> rows;
  for (std::size_t index = 0; index < metrics.tables().size(); ++index) {
    const TableName& table = metrics.tables()[index];
    if (is_system_table(table)) continue;
    std::int64_t bytes = 0;
    files.for_each_name_under(dfs::archived_path(dfs::table_directory(table)),
                              [&](std::string_view, dfs::FileId file) { bytes += files.find(file)->size; });
    if (bytes > 0) rows.push_back({static_cast<TableIndex>(index), bytes});
  }
  return rows;
}

Frame::ServerRow gauges_of(const Census::Server& counted, const server::RegionServer& server) {
  const server::ServerState& state = server.state();
  const auto narrow = [](auto count) { return static_cast<std::int32_t>(count); };
  Frame::ServerRow row{.server = counted.node,
                       .busy_handlers = narrow(state.handlers.busy_handlers()),
                       .queued_calls = narrow(state.handlers.queued_calls()),
                       .queued_flushes = narrow(server.flusher().queued()),
                       .compactions = narrow(server.compactor().compactions().size()),
                       .memstore_bytes = state.memstore_size,
                       .cache_bytes = state.block_cache.size()};
  for (const Census::Holding& holding : *counted.holdings) {
    row.regions += holding.table ? 1 : 0;
    row.most_store_files = std::max(row.most_store_files, holding.most_store_files);
  }
  return row;
}

}  // namespace

void Sampler::sample(const World& world, const Census& census, Metrics& metrics, Frame& frame) {
  sample_regions(world, census, metrics, frame);
  sample_archives(world.files(), metrics, frame);
  sample_servers(world, census, frame);
  sample_clients(world, frame);
}

void Sampler::sample_regions(const World& world, const Census& census, Metrics& metrics, Frame& frame) {
  if (offline_.update(world.files(), census, metrics) || placements_ == nullptr) {
    std::vector<Frame::Placement> placements = placements_of(census, offline_, metrics);
    if (placements_ == nullptr || *placements_ != placements) {
      placements_ = std::make_shared<const std::vector<Frame::Placement>>(std::move(placements));
    }
  }
  frame.placements = placements_;
  frame.storage = storage_on_servers(census);
  for (const OfflineRegions::Table& table : offline_.tables()) frame.storage.push_back(table.storage);
  std::ranges::sort(frame.storage, {}, [](const Frame::StorageRow& row) { return std::pair(row.table, row.server); });
  frame.storage.shrink_to_fit();
}

void Sampler::sample_archives(const dfs::FileSystem& files, const Metrics& metrics, Frame& frame) {
  const std::uint64_t revision = files.revision(dfs::kArchiveDirectory);
  if (std::exchange(archive_revision_, revision) != revision) archives_ = archives_of(files, metrics);
  frame.archives = archives_;
}

void Sampler::sample_servers(const World& world, const Census& census, Frame& frame) {
  const auto share = [&](const sim::Resource& resource, Duration& before) {
    const Duration total = resource.busy_time(world.now());
    const Duration gain = total - std::exchange(before, total);
    if (frame.end == frame.start) return 0.0F;
    return static_cast<float>(std::clamp(gain.seconds() / (frame.end - frame.start).seconds(), 0.0, 1.0));
  };
  busy_times_.resize(census.servers().size());
  frame.servers.reserve(census.servers().size());
  for (const Census::Server& counted : census.servers()) {
    const NodeId node = counted.node;
    const sim::Host& host = world.kernel().host(world.kernel().host_of(node));
    Frame::ServerRow row = gauges_of(counted, world.process<server::RegionServer>(node));
    row.cpu_share = share(host.cpu, busy_times_[node.number - 1].cpu);
    row.disk_share = share(host.disk, busy_times_[node.number - 1].disk);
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
