#include "lab/world/regions_by_server.h"

#include "engine/dfs/layout.h"
#include "engine/server/region_server.h"

namespace regionlab {

std::vector<HostedRegion> regions_by_server(const World& world, bool even_deposed) {
  std::vector<HostedRegion> hosted;
  for (const NodeId node : world.nodes(Role::server)) {
    const server::ServerState& state = world.process<server::RegionServer>(node).state();
    const bool deposed = state.aborting || !world.files().exists(dfs::wal_directory(state.name));
    if (deposed && !even_deposed) continue;
    for (const Cow<server::Region>& region : state.regions.all()) hosted.push_back({state.name, &*region});
  }
  return hosted;
}

}  // namespace regionlab
