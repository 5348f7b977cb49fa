// The names by which commands know a cluster's nodes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/world/cluster.h"

namespace regionlab {

inline constexpr std::string_view kActiveMasterName = "active_master";

// Takes "rs2", and a server's full name too, which goes on after a comma.
std::optional<NodeId> node_in_name(std::string_view name);

struct Roster {
  ClusterShape cluster;
  std::vector<std::string> workloads;

  static Roster of(const World& world);

  // True also of those that no command can name, such as the namenode.
  bool has(std::string_view name) const;
  // " Did you mean 'rs2'?", or nothing. A number that is too high, as in rs9, is no misspelling of another.
  Text near_miss_of(std::string_view name) const;
  Text no_such_node(std::string_view name) const;
};

}  // namespace regionlab
