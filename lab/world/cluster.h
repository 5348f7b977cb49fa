// Puts the processes of an HBase cluster into a world, and sees the truth about them that no process can.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/world/world.h"

namespace regionlab {

namespace server {
class Region;
}

inline constexpr std::int64_t kMaxServers = 1000;

struct ClusterShape {
  std::int64_t servers = 3;  // each with a datanode on its host
  std::int64_t masters = 1;
  std::int64_t coordinators = 1;
};

// Runs the world until a master is active and hbase:meta is open. Throws InputError if the settings never allow that.
void start_cluster(World& world, Journal& journal, const ClusterShape& shape);
NodeId add_server(World& world);

// The running master that holds the master's znode.
std::optional<NodeId> active_master(const World& world);

struct HostedRegion {
  ServerName server;
  const server::Region* region = nullptr;  // lasts until the world next runs
};

// Every region that a running server holds, in any phase, by table and start key. A server that has been given up for
// dead and does not know it yet counts only with `even_deposed`.
std::vector<HostedRegion> hosted_regions(const World& world, bool even_deposed = false);

}  // namespace regionlab
