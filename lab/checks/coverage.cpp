#include "lab/checks/coverage.h"

#include <algorithm>

#include "engine/dfs/layout.h"

namespace regionlab {
namespace {

bool is_within_reach(const World& world, NodeId server) {
  return !world.kernel().is_paused(server) && !world.kernel().network_faults().blocks(kNameNode, server);
}

}  // namespace

void Coverage::update(const World& world, const Closures& closures, Metrics& metrics) {
  census_.update(world, metrics);
  tables_.resize(census_.tables().size());
  find_holes(world);
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    Table& table = tables_[index];
    const TableName& name = metrics.tables()[index];
    const bool is_served = !census_.tables()[index].serving.tiles().empty();
    table.exists |= is_served;
    if (table.exists) time_outage(static_cast<TableIndex>(index), closures.tables.contains(name), world.now());
    if (!table.exists || (!is_served && !world.files().exists(dfs::table_directory(name)))) table = {};
  }
}

void Coverage::find_holes(const World& world) {
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    tables_[index].has_hole = census_.tables()[index].serving.has_gap();
  }
  out_of_reach_.clear();
  for (const Census::Server& server : census_.servers()) {
    if (server.deposed || is_within_reach(world, server.node)) continue;
    out_of_reach_.push_back(server.node);
    for (const Census::Holding& holding : *server.holdings) {
      if (holding.standing == Census::Standing::serving) tables_[*holding.table].has_hole = true;
    }
  }
  // Where regions overlap, one may make up for another.
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    const Tiling& serving = census_.tables()[index].serving;
    if (serving.has_overlap()) tables_[index].has_hole = first_hole(serving).has_value();
  }
}

std::optional<Bytes> Coverage::first_hole(const Tiling& serving) const {
  BytesView reached;
  for (const auto& [tile, end_key] : serving.tiles()) {
    if (tile.start_key > reached) break;
    if (tile.start_key != reached || std::ranges::binary_search(out_of_reach_, tile.server)) continue;
    if (end_key.empty()) return std::nullopt;
    reached = end_key;
  }
  return Bytes(reached);
}

void Coverage::time_outage(TableIndex index, bool is_closed, Time now) {
  Table& table = tables_[index];
  table.was_whole = !is_closed && (table.was_whole || !table.has_hole);
  if (table.has_hole && table.was_whole) {
    table.outage_since = table.outage_since.value_or(now);
  } else if (const auto since = std::exchange(table.outage_since, std::nullopt)) {
    ended_.push_back({index, *since, now});
  }
}

std::vector<Frame::OutageRow> Coverage::take_outages(Time now, Time zero) {
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    std::optional<Time>& since = tables_[index].outage_since;
    if (since) ended_.push_back({static_cast<TableIndex>(index), std::exchange(*since, now), now});
  }
  std::vector<Frame::OutageRow> rows;
  for (const auto& [table, from, to] : std::exchange(ended_, {})) rows.push_back({table, from - zero, to - zero});
  return rows;
}

std::int64_t Coverage::table_count() const { return std::ranges::count_if(tables_, &Table::exists); }

bool Coverage::has_hole() const { return std::ranges::any_of(tables_, &Table::has_hole); }

std::vector<Scene> Coverage::holes(const Metrics& metrics) const {
  std::vector<Scene> found;
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    if (tables_[index].has_hole)
      found.push_back({metrics.tables()[index], first_hole(census_.tables()[index].serving)});
  }
  std::ranges::sort(found, {}, &Scene::table);
  return found;
}

std::optional<Coverage::Overlap> Coverage::overlap(const Metrics& metrics) const {
  for (const Census::Table& table : census_.tables()) {
    if (!table.serving.has_overlap()) continue;
    const auto [first, second] = *table.serving.last_overlap();
    return Overlap{metrics.region(first), metrics.region(second)};
  }
  return std::nullopt;
}

}  // namespace regionlab
