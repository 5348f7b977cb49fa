#include "engine/protocol/nodes.h"

#include <array>
#include <limits>

#include "base/strings.h"

namespace regionlab {
namespace {

// In the order of Role.
constexpr std::array<std::string_view, 7> kPrefixes = {"rs", "master", "zk", "dn", "namenode", "shell", "workload"};

}  // namespace

std::string name_of(NodeId node) { return std::string(kPrefixes.at(node.group)) + std::to_string(node.number); }

std::optional<NodeId> parse_node(std::string_view name) {
  const std::string lower = to_lower(trim(name));
  for (std::size_t role = 0; role < kPrefixes.size(); ++role) {
    if (!lower.starts_with(kPrefixes[role])) continue;
    const auto number = parse_integer(std::string_view(lower).substr(kPrefixes[role].size()));
    if (number && *number > 0 && *number <= std::numeric_limits<std::uint16_t>::max()) {
      return node_of(static_cast<Role>(role), static_cast<std::size_t>(*number));
    }
  }
  return std::nullopt;
}

static const char* port_of(NodeId node) { return role_of(node) == Role::master ? "16000" : "16020"; }

std::string name_of(const ServerName& server) {
  return name_of(server.node) + ',' + port_of(server.node) + ',' + std::to_string(server.start_code);
}

std::string address_of(const ServerName& server) { return name_of(server.node) + ':' + port_of(server.node); }

std::optional<ServerName> parse_server_name(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, ',');
  if (parts.size() != 3) return std::nullopt;
  const auto node = parse_node(parts[0]);
  const auto start_code = parse_integer(parts[2]);
  if (!node || !start_code) return std::nullopt;
  return ServerName{*node, *start_code};
}

}  // namespace regionlab
