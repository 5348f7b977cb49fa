#include "lab/world/census.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"
#include "lab/world/regions_by_server.h"

namespace regionlab {
namespace {

void measure(const store::RegionStores& stores, Census::Holding& holding) {
  holding.store_files = holding.most_store_files = 0;
  holding.file_bytes = 0;
  for (const store::Store& store : stores.stores()) {
    const auto files = static_cast<std::int32_t>(store.files().size());
    holding.store_files += files;
    holding.most_store_files = std::max(holding.most_store_files, files);
    for (const store::StoreFile& file : store.files())
      holding.file_bytes += own_bytes(file.size(), file.is_reference());
  }
  holding.memstore_bytes = stores.data_size();
  holding.memstore_cells = static_cast<std::int32_t>((stores.heap_size() - holding.memstore_bytes) / cell_heap_size(0));
}

}  // namespace

void Census::update(const World& world, Metrics& metrics) {
  const std::size_t servers = world.kernel().group_size(static_cast<std::uint16_t>(Role::server));
  while (servers_.size() < servers) servers_.push_back({.node = node_of(Role::server, servers_.size() + 1)});
  const std::uint64_t wals_revision = world.files().revision(dfs::kWalsDirectory);
  const bool may_be_fenced = std::exchange(wals_revision_, wals_revision) != wals_revision;

  for (Server& server : servers_) {
    const server::ServerState& state = world.process<server::RegionServer>(server.node).state();
    const Incarnation incarnation = world.kernel().incarnation(server.node);
    const bool is_new_life = incarnation != server.incarnation || state.name != server.name;
    const bool deposed =
        is_new_life || may_be_fenced ? is_deposed(world, server.node) : server.deposed || state.aborting;
    if (is_new_life || deposed != server.deposed) {
      forget_holdings(server, metrics);
      server = {.node = server.node, .incarnation = incarnation, .name = state.name, .deposed = deposed};
    }
    if (state.regions.edits() != server.edits) follow(server, state.regions, metrics);
  }
}

void Census::forget_holdings(Server& server, const Metrics& metrics) {
  for (Holding& holding : server.holdings.edit()) set_standing(server.node, holding, Standing::offline, metrics);
}

// Both lists are in the order of the regions' ids.
void Census::follow(Server& server, const server::RegionMap& regions, Metrics& metrics) {
  std::vector<Holding>& holdings = server.holdings.edit();
  const std::vector<RegionId>& ids = regions.ids();
  auto holding = holdings.begin();
  const auto drop_while = [&](const auto& has_left) {
    while (holding != holdings.end() && has_left(holding->region)) {
      set_standing(server.node, *holding, Standing::offline, metrics);
      holding = holdings.erase(holding);
    }
  };
  for (std::size_t index = 0; index < ids.size(); ++index, ++holding) {
    drop_while([&](RegionId id) { return id < ids[index]; });
    if (regions.last_edits()[index] <= server.edits) continue;
    const server::Region& region = *regions.all()[index];
    if (holding == holdings.end() || holding->region != ids[index]) {
      holding = holdings.insert(holding, {.region = ids[index]});
      if (!is_system_table(region.info().table)) {
        holding->table = metrics.table_index(region.info().table);
        metrics.learn_region(region.info());
      }
    }
    if (holding->table) look_at(server, region, *holding, metrics);
  }
  drop_while([](RegionId) { return true; });
  server.edits = regions.edits();
}

void Census::look_at(const Server& server, const server::Region& region, Holding& holding, const Metrics& metrics) {
  measure(region.stores, holding);
  Standing standing = region.is_serving() ? Standing::serving : Standing::held;
  if (server.deposed || region.phase == server::RegionPhase::loading) standing = Standing::offline;
  set_standing(server.node, holding, standing, metrics);
}

void Census::set_standing(NodeId server, Holding& holding, Standing standing, const Metrics& metrics) {
  const Standing before = std::exchange(holding.standing, standing);
  if (standing == before) return;
  if (*holding.table >= tables_.size()) tables_.resize(*holding.table + 1UZ);
  Table& table = tables_[*holding.table];
  const RegionInfo& region = metrics.region(holding.region);
  if (before == Standing::serving) table.serving.remove(region, server);
  if (standing == Standing::serving) table.serving.add(region, server);
  if (before == Standing::offline) table.online.add(region, server);
  if (standing == Standing::offline) table.online.remove(region, server);
  if (before == Standing::offline || standing == Standing::offline) ++moves_;
}

}  // namespace regionlab
