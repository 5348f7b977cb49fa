// Which regions are on which server's card, and in what state.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>

#include "gui/model/cluster/cluster_model.h"

namespace regionlab::gui {

class ChipPlacer {
 public:
  // On whose card each region is, stale copies aside.
  using Homes = absl::flat_hash_map<std::uint64_t, NodeId>;

  // The regions that the card's server holds.
  void add_held(ServerCard& card, const World& world);
  // After that has been done for every card: those that no server rightfully holds. It needs the cluster's recoveries.
  void add_absent(ClusterModel& cluster, const Run& run, const Chronicle& chronicle);

 private:
  Homes homes_;
};

}  // namespace regionlab::gui
