#include "lab/world/roster.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/strings.h"
#include "engine/protocol/nodes.h"

namespace regionlab {
namespace {

std::array<std::pair<Role, std::size_t>, 4> head_count(const ClusterShape& cluster) {
  const auto count = [](std::int64_t nodes) { return static_cast<std::size_t>(nodes); };
  return {{{Role::server, count(cluster.servers)},
           {Role::master, count(cluster.masters)},
           {Role::coordinator, count(cluster.coordinators)},
           {Role::datanode, count(cluster.servers)}}};
}

}  // namespace

std::optional<NodeId> node_in_name(std::string_view name) { return parse_node(split(name, ',').front()); }

Roster Roster::of(const World& world) {
  const auto count = [&](Role role) { return static_cast<std::int64_t>(world.nodes(role).size()); };
  Roster roster{{count(Role::server), count(Role::master), count(Role::coordinator)}};
  for (const auto& [name, node] : world.given_names()) roster.workloads.push_back(name);
  return roster;
}

bool Roster::has(std::string_view name) const {
  if (std::ranges::contains(workloads, name) || to_lower(name) == kActiveMasterName) return true;
  const std::optional<NodeId> node = node_in_name(name);
  if (!node) return false;
  for (const auto& [role, count] : head_count(cluster)) {
    if (role == role_of(*node)) return node->number <= count;
  }
  return role_of(*node) != Role::workload || node->number <= workloads.size();
}

Text Roster::near_miss_of(std::string_view name) const {
  std::vector<std::string> names = workloads;
  names.emplace_back(kActiveMasterName);
  for (const auto& [role, count] : head_count(cluster)) {
    for (std::size_t number = 1; number <= count; ++number) names.push_back(name_of(node_of(role, number)));
  }
  return parse_node(name) ? Text{} : did_you_mean(name, names);
}

Text Roster::no_such_node(std::string_view name) const {
  std::string known;
  for (const auto& [role, count] : head_count(cluster)) {
    known += name_of(node_of(role, 1)) + (count > 1 ? ".." + name_of(node_of(role, count)) : "") + ", ";
  }
  for (const std::string& workload : workloads) known += workload + ", ";
  return text("There is no node '{:.80}'. The nodes are {}{}.", "没有名为 '{:.80}' 的节点。可用的节点有 {}{}。", name,
              known, kActiveMasterName) +
         near_miss_of(name);
}

}  // namespace regionlab
