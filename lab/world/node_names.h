// The nodes of a world by the names that users give them.
#pragma once

#include <string>
#include <vector>

#include "lab/world/world.h"

namespace regionlab {

// Those that a command can name: servers, masters, coordinators, datanodes and workloads.
std::vector<NodeId> named_nodes(const World& world);

// A workload goes by the name that its scenario gave it, and no node by an empty one.
std::string label_of(const World& world, NodeId node);

// Takes a label, a server's full name or "active_master". Throws InputError if there is no such node.
NodeId resolve_node(const World& world, const std::string& name);

}  // namespace regionlab
