// The kinds of process in a cluster, and their names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/node_id.h"

namespace regionlab {

enum class Role : std::uint16_t { server, master, coordinator, datanode, namenode, shell, workload };

constexpr NodeId node_of(Role role, std::size_t number) {
  return {static_cast<std::uint16_t>(role), static_cast<std::uint16_t>(number)};
}
constexpr Role role_of(NodeId node) { return static_cast<Role>(node.group); }

inline constexpr NodeId kNameNode = node_of(Role::namenode, 1);

// Datanode N shares a host with region server N.
constexpr NodeId datanode_beside(NodeId server) { return node_of(Role::datanode, server.number); }

// "rs2", "master1", "zk3", "dn1".
std::string name_of(NodeId node);
// The reverse, in any letter case. The node need not exist.
std::optional<NodeId> parse_node(std::string_view name);

// One life of a region server or master. A restarted process is a stranger, told apart by its start code.
struct ServerName {
  NodeId node;
  std::int64_t start_code = 0;  // the clock when it started

  explicit operator bool() const { return static_cast<bool>(node); }
  auto operator<=>(const ServerName&) const = default;
  void serialize(auto& archive) { archive(node, start_code); }
};

// "rs2,16020,1798761600000"
std::string name_of(const ServerName& server);
// "rs2:16020"
std::string address_of(const ServerName& server);
std::optional<ServerName> parse_server_name(std::string_view name);

}  // namespace regionlab
