#include "lab/checks/healing.h"

#include "engine/dfs/region_files.h"
#include "engine/master/master.h"
#include "engine/master/region_states.h"
#include "lab/checks/finding.h"
#include "lab/world/cluster.h"
#include "lab/world/intervene.h"

namespace regionlab {

void revive_nodes(World& world, Journal& journal) {
  for (const Role role : {Role::coordinator, Role::datanode, Role::master, Role::server}) {
    for (const NodeId node : world.nodes(role)) {
      if (world.kernel().is_paused(node)) world.kernel().pause(node, {});
      if (!world.kernel().is_up(node)) intervene(world, journal, intervention::Restart{name_of(node)});
    }
  }
}

std::string reopening_commands(const World& world, const Closures& closures) {
  std::string commands;
  // The master is asked, since an order to enable a table may have been sent and never carried out.
  if (const auto active = active_master(world)) {
    for (const auto& [name, table] : world.process<master::Master>(*active).region_states().tables()) {
      if (table.state == TableState::disabled) commands += "enable '" + name + "'\n";
    }
  }
  for (const RegionId id : closures.regions) {
    if (const auto region = dfs::find_region(world.files(), id))
      commands += "assign '" + region->encoded_name() + "'\n";
  }
  return commands;
}

Duration patience_for_recovery(const Settings& settings) { return settings.coordinator.session_timeout * 100 + 2_min; }

std::optional<Text> unrecovered(const World& world, const Coverage& coverage, const Metrics& metrics) {
  const auto active = active_master(world);
  const master::Master* master = active ? &world.process<master::Master>(*active) : nullptr;
  if (master == nullptr || !master->is_initialized()) {
    return Text{"even after healing, no master has taken over", "排除故障后，仍没有 Master 接管集群"};
  }
  if (const auto procedures = master->procedures(); !procedures.empty()) {
    const ProcedureSummary& last = procedures.back();
    return text("even after healing, the {} of {} stays at {}", "排除故障后，{1} 的 {0} 仍停在 {2}", last.name,
                last.subject, last.step);
  }
  if (!coverage.has_hole()) return std::nullopt;
  return text("even after healing, {} is offline", "排除故障后，{} 仍不可用", coverage.holes(metrics).front().label());
}

}  // namespace regionlab
