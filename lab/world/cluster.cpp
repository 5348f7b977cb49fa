#include "lab/world/cluster.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/coordinator/ensemble.h"
#include "engine/coordinator/session.h"
#include "engine/dfs/datanode.h"
#include "engine/dfs/namenode.h"
#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "lab/world/regions_by_server.h"

namespace regionlab {
namespace {

constexpr Duration kStartLimit = 30_min;

bool is_ready(const World& world) {
  const auto master = active_master(world);
  return master && world.process<master::Master>(*master).is_initialized();
}

}  // namespace

NodeId add_server(World& world) {
  const sim::HostId host = world.add_host();
  world.add_process(Role::datanode, host, std::make_shared<dfs::DataNode>());
  return world.add_process(Role::server, host, std::make_shared<server::RegionServer>());
}

void start_cluster(World& world, Journal& journal, const ClusterShape& shape) {
  const NodeId first =
      world.add_process(Role::coordinator, world.add_host(), std::make_shared<coordinator::Ensemble>());
  for (std::int64_t member = 1; member < shape.coordinators; ++member) world.add_member(first, world.add_host());
  world.add_process(Role::namenode, world.add_host(), std::make_shared<dfs::NameNode>());
  for (std::int64_t server = 0; server < shape.servers; ++server) add_server(world);
  for (std::int64_t master = 0; master < shape.masters; ++master) {
    world.add_process(Role::master, world.add_host(), std::make_shared<master::Master>());
    // So that master1 is the first active one, whatever the seed.
    while (!active_master(world) && world.now() < kStartLimit) world.step(journal);
  }
  while (!is_ready(world) && world.now() < kStartLimit) world.step(journal);
  if (is_ready(world)) return;
  throw InputError(text("The cluster did not come up in {}. Check that its timeouts are longer than its delays.",
                        "集群在 {} 内未能启动。请检查各项超时是否长于各项延迟。", format_duration(kStartLimit)));
}

std::optional<NodeId> active_master(const World& world) {
  const auto& ensemble = world.process<coordinator::Ensemble>(node_of(Role::coordinator, 1));
  const std::optional<Bytes> data = ensemble.data(coordinator::kMasterZnode);
  const std::optional<ServerName> holder = data ? parse_server_name(*data) : std::nullopt;
  if (!holder || world.process<master::Master>(holder->node).name() != *holder) return std::nullopt;
  return holder->node;
}

std::vector<HostedRegion> hosted_regions(const World& world, bool even_deposed) {
  std::vector<HostedRegion> hosted = regions_by_server(world, even_deposed);
  std::ranges::stable_sort(hosted, {}, [](const HostedRegion& one) {
    return std::tie(one.region->info().table, one.region->info().start_key);
  });
  return hosted;
}

}  // namespace regionlab
