#include "lab/checks/coverage.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/server/region.h"
#include "lab/world/cluster.h"

namespace regionlab {
namespace {

bool is_within_reach(const World& world, NodeId server) {
  return !world.kernel().is_paused(server) && !world.kernel().network_faults().blocks(kNameNode, server);
}

}  // namespace

std::optional<Coverage::Overlap> Coverage::update(const World& world, const Closures& closures) {
  for (auto& [name, table] : tables_) table.hole = Bytes();
  std::optional<Overlap> overlap;
  const RegionInfo* previous = nullptr;
  for (const HostedRegion& hosted : hosted_regions(world)) {
    const RegionInfo& region = hosted.region->info();
    if (!hosted.region->is_serving() || is_system_table(region.table)) continue;
    if (previous != nullptr && previous->table == region.table && previous->contains(region.start_key)) {
      overlap = {*previous, region};
    }
    previous = &region;
    std::optional<Bytes>& hole = tables_.try_emplace(region.table, Table{.hole = Bytes()}).first->second.hole;
    if (hole == region.start_key && is_within_reach(world, hosted.server.node)) {
      hole = region.end_key.empty() ? std::nullopt : std::optional(region.end_key);
    }
  }

  for (auto& [name, table] : tables_) {
    table.was_whole = !closures.tables.contains(name) && (table.was_whole || !table.hole);
    if (table.hole && table.was_whole) {
      table.outage_since = table.outage_since.value_or(world.now());
    } else if (const auto since = std::exchange(table.outage_since, std::nullopt)) {
      ended_.push_back({name, *since, world.now()});
    }
  }
  std::erase_if(tables_, [&](const auto& known) {
    return known.second.hole && !world.files().exists(dfs::table_directory(known.first));
  });
  return overlap;
}

bool Coverage::has_hole() const {
  return std::ranges::any_of(tables_, [](const auto& known) { return known.second.hole.has_value(); });
}

std::vector<Frame::OutageRow> Coverage::take_outages(Time now, Time zero, Metrics& metrics) {
  for (auto& [name, table] : tables_) {
    if (table.outage_since) ended_.push_back({name, std::exchange(*table.outage_since, now), now});
  }
  std::vector<Frame::OutageRow> rows;
  for (const auto& [table, from, to] : std::exchange(ended_, {})) {
    rows.push_back({metrics.table_index(table), from - zero, to - zero});
  }
  return rows;
}

}  // namespace regionlab
