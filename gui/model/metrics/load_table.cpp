#include "gui/model/metrics/load_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "engine/server/region_server.h"
#include "gui/model/charts/axes.h"
#include "gui/model/cluster/cluster_model.h"

namespace regionlab::gui {
namespace {

using enum LoadColumn;

constexpr double exact(std::int64_t count) { return static_cast<double>(count); }

Load load_of(const server::Region& region, NodeId server, const World& world) {
  Load load{server, region.info(), true};
  load[regions] = 1;
  load[file_bytes] = exact(region.stores.file_size());
  load[files] = exact(region.file_count());
  load[memstore] = exact(region.stores.data_size());
  load[locality] = load[files] > 0 ? region.locality(world.files(), datanode_beside(server)) : 0;
  return load;
}

void add(Load& total, const Load& region) {
  const double local_bytes = total[locality] * total[file_bytes] + region[locality] * region[file_bytes];
  for (std::size_t column = 0; column < kLoadColumns; ++column) total.values[column] += region.values[column];
  total[locality] = total[file_bytes] > 0 ? local_bytes / total[file_bytes] : 0;
}

bool comes_before(const Load& left, const Load& right, const LoadOrder& order) {
  if (left[order.column] != right[order.column]) return (left[order.column] > right[order.column]) == order.descending;
  const auto key = [](const Load& load) { return std::tie(load.region.table, load.region.start_key, load.server); };
  return order.column == name && order.descending ? key(right) < key(left) : key(left) < key(right);
}

}  // namespace

const LoadHeading& heading_of(LoadColumn column) {
  static constexpr std::array<LoadHeading, kLoadColumns> kHeadings{{
      {"NAME", {"The server, table or region.", "服务器、表或 Region。"}},
      {"#REQ/S", {"Requests a second, over the last second.", "最近一秒的每秒请求数。"}},
      {"#READ/S", {"Gets and scanner calls a second.", "每秒的 Get 和 Scanner 调用数。"}},
      {"#WRITE/S", {"Puts, deletes and increments a second.", "每秒的 Put、Delete 和 Increment 数。"}},
      {"#REGION", {"Regions of user tables that are open.", "已上线的用户表 Region 数。"}},
      {"SF", {"The size of the store files.", "HFile 的总大小。"}},
      {"#SF", {"The number of store files.", "HFile 的个数。"}},
      {"MEMSTORE",
       {"The data in the memstores. They take more of the heap, and that is what the flush size limits.",
        "MemStore 中的数据量。它们占用的堆内存更多，刷写阈值限制的是后者。"}},
      {"LOCALITY",
       {"The share of the store files' bytes that has a replica on the server's own host.",
        "HFile 中在本机有副本的字节占比。"}},
  }};
  return kHeadings[static_cast<std::size_t>(column)];
}

std::string Load::cell(LoadColumn column) const {
  const double value = (*this)[column];
  switch (column) {
    case name: return is_region ? region.label() : server ? name_of(server) : region.table;
    case regions: return is_region ? "" : format_number(value);
    case file_bytes:
    case memstore: return format_size(std::llround(value));
    case locality: return (*this)[files] > 0 ? fmt::format("{:.2f}", value) : "–";
    default: return format_count(std::llround(value));
  }
}

Selection Load::selection() const {
  if (is_region) return region.id;
  return server ? Selection(server) : SelectedTable{region.table};
}

LoadTable::LoadTable(const Run& run, const LoadOrder& order) {
  gather(run);
  group(run.world(), order.grouping);
  sort(order);
}

void LoadTable::gather(const Run& run) {
  const World& world = run.world();
  std::unordered_multimap<std::uint64_t, std::size_t> index_of;  // a deposed server may still hold a region
  for (const NodeId server : world.nodes(Role::server)) {
    for (const Cow<server::Region>& region : world.process<server::RegionServer>(server).state().regions.all()) {
      if (is_system_table(region->info().table) || !region->is_serving()) continue;
      index_of.emplace(region->id().value, regions_.size());
      regions_.push_back(load_of(*region, server, world));
    }
  }
  const double rate = run.journal().metrics().frames().empty() ? 0 : per_second(1, run);
  run.journal().metrics().for_each_frame(recent_window(run), [&](const Frame& frame) {
    for (const Frame::RequestRow& row : frame.requests) {
      for (auto [entry, end] = index_of.equal_range(row.region.value); entry != end; ++entry) {
        Load& load = regions_[entry->second];
        if (load.server != row.series.server) continue;
        load[requests] += row.count * rate;
        load[is_read(row.series.operation) ? reads : writes] += row.count * rate;
      }
    }
  });
}

void LoadTable::group(const World& world, Grouping grouping) {
  if (grouping == Grouping::servers) {
    for (const NodeId server : world.nodes(Role::server)) groups_.push_back({{server}});
  }
  for (std::size_t index = 0; index < regions_.size(); ++index) {
    const Load& region = regions_[index];
    most_requests_ = std::max(most_requests_, region[requests]);
    if (grouping == Grouping::regions) {
      ungrouped_.push_back(index);
      continue;
    }
    auto group = grouping == Grouping::servers
                     ? groups_.begin() + region.server.number - 1
                     : std::ranges::find(groups_, region.region.table,
                                         [](const Group& one) -> const auto& { return one.total.region.table; });
    if (group == groups_.end()) group = groups_.insert(group, {{.region = {.table = region.region.table}}});
    group->regions.push_back(index);
    add(group->total, region);
    most_requests_ = std::max(most_requests_, group->total[requests]);
  }
}

void LoadTable::sort(const LoadOrder& order) {
  const auto is_before = [&](const Load& left, const Load& right) { return comes_before(left, right, order); };
  const auto region_at = [&](std::size_t index) -> const Load& { return regions_[index]; };
  std::ranges::sort(groups_, is_before, &Group::total);
  std::ranges::sort(ungrouped_, is_before, region_at);
  for (Group& group : groups_) std::ranges::sort(group.regions, is_before, region_at);
}

std::vector<const Load*> LoadTable::rows(const std::function<bool(const Load&)>& is_open) const {
  std::vector<const Load*> rows;
  const auto append = [&](const std::vector<std::size_t>& indexes) {
    for (const std::size_t index : indexes) rows.push_back(&regions_[index]);
  };
  append(ungrouped_);
  for (const Group& group : groups_) {
    rows.push_back(&group.total);
    if (is_open(group.total)) append(group.regions);
  }
  return rows;
}

}  // namespace regionlab::gui
