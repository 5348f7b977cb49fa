// What can be done by mouse. Each action is a shell line, so all that is clicked can be read, replayed and scripted.
#pragma once

#include <string>
#include <vector>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Action {
  Text label;
  std::string line;
  Text refusal;  // why it cannot be done now

  bool enabled() const { return refusal.empty(); }
};

// Those of a node or a region, or else of the whole cluster.
std::vector<Action> actions_for(const Selection& selection, const ClusterModel& cluster, const World& world);
Action move_action(RegionId region, const ServerCard& destination, const ClusterModel& cluster, const World& world);

}  // namespace regionlab::gui
