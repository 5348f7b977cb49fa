#include "lab/world/regions_by_server.h"

#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"

namespace regionlab {

bool is_deposed(const World& world, NodeId node) {
  const server::ServerState& state = world.process<server::RegionServer>(node).state();
  return state.aborting || !world.files().exists(dfs::wal_directory(state.name));
}

std::vector<HostedRegion> regions_by_server(const World& world, bool even_deposed) {
  std::vector<HostedRegion> hosted;
  for (const NodeId node : world.nodes(Role::server)) {
    const server::ServerState& state = world.process<server::RegionServer>(node).state();
    if (!even_deposed && is_deposed(world, node)) continue;
    for (const Cow<server::Region>& region : state.regions.all()) hosted.push_back({state.name, &*region});
  }
  return hosted;
}

}  // namespace regionlab
