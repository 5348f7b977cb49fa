#include "lab/world/node_names.h"

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "lab/world/roster.h"

namespace regionlab {

std::vector<NodeId> named_nodes(const World& world) {
  std::vector<NodeId> nodes;
  for (const Role role : {Role::server, Role::master, Role::coordinator, Role::datanode}) {
    nodes.append_range(world.nodes(role));
  }
  for (const auto& [name, node] : world.given_names()) nodes.push_back(node);
  return nodes;
}

std::string label_of(const World& world, NodeId node) {
  for (const auto& [name, named] : world.given_names()) {
    if (named == node) return name;
  }
  return node ? name_of(node) : "";
}

NodeId resolve_node(const World& world, const std::string& name) {
  if (const auto given = world.given_names().find(name); given != world.given_names().end()) return given->second;
  if (to_lower(name) == kActiveMasterName) {
    if (const auto master = active_master(world)) return *master;
    throw InputError(text("No master is active just now. Name one, such as 'master1'.",
                          "当前没有活跃的 Master。请直接指定，例如 'master1'。"));
  }
  const auto node = node_in_name(name);
  if (node && std::ranges::contains(named_nodes(world), *node)) return *node;
  throw InputError(Roster::of(world).no_such_node(name));
}

}  // namespace regionlab
