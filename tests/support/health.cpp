#include "tests/support/health.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "engine/master/inspection.h"
#include "engine/server/region_server.h"

namespace regionlab::test {

const master::Master* working_master(const World& world) {
  const auto node = active_master(world);
  if (!node || world.kernel().is_paused(*node)) return nullptr;
  const auto& master = world.process<master::Master>(*node);
  return master.is_initialized() ? &master : nullptr;
}

bool is_calm(const World& world) {
  const master::Master* master = working_master(world);
  if (master == nullptr || !master->procedures().empty()) return false;
  for (const auto& [server, record] : master->servers().living()) {
    const server::ServerState& truth = world.process<server::RegionServer>(server.node).state();
    if (record.has_znode && (truth.name != server || truth.aborting || world.kernel().is_paused(server.node)))
      return false;
  }
  // A server that does not know of its death yet would answer with stale rows.
  if (hosted_regions(world, true).size() != hosted_regions(world).size()) return false;
  return std::ranges::none_of(world.nodes(Role::shell),
                              [&](NodeId shell) { return world.process<shell::Session>(shell).busy(); });
}

void run_until_calm(Lab& lab) {
  const Time deadline = lab.world.now() + 60_min;
  do {
    lab.run_for(1_s);
  } while (!is_calm(lab.world) && lab.world.now() < deadline);
  REQUIRE_MESSAGE(is_calm(lab.world), "the cluster never came to rest");
}

void require_regions_to_tile(const World& world) {
  std::map<TableName, std::vector<RegionInfo>> tables;
  for (const HostedRegion& hosted : hosted_regions(world)) {
    tables[hosted.region->info().table].push_back(hosted.region->info());
  }
  for (const auto& [table, regions] : tables) {
    for (const Text& problem : master::holes_and_overlaps(table, regions)) FAIL(problem.en);
  }
}

}  // namespace regionlab::test
