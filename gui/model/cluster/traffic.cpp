#include "gui/model/cluster/traffic.h"

#include <algorithm>

#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostMessages = 200;
constexpr Role kPeers[] = {Role::workload, Role::master, Role::coordinator, Role::datanode};

// A shell is a client like any other.
Role kind_of(NodeId node) { return role_of(node) == Role::shell ? Role::workload : role_of(node); }

std::vector<NodeId> nodes_of_kind(const World& world, Role kind) {
  std::vector<NodeId> nodes = world.nodes(kind);
  if (kind == Role::workload) std::ranges::copy(world.nodes(Role::shell), std::back_inserter(nodes));
  return nodes;
}

std::int64_t messages_between(const sim::Kernel& kernel, NodeId left, NodeId right) {
  const auto exists = [&](NodeId node) { return node.number <= kernel.group_size(node.group); };
  return exists(left) && exists(right) ? kernel.messages_sent(left, right) + kernel.messages_sent(right, left) : 0;
}

}  // namespace

std::vector<Link> look_at_links(const Timeline& timeline) {
  const World& world = timeline.run().world();
  const sim::Kernel& kernel = world.kernel();
  std::vector<Link> links;
  for (const Role kind : kPeers) {
    // Heartbeats and reports are seconds apart, so their rate needs a longer look.
    const World& earlier = timeline.earlier(kind == Role::master || kind == Role::coordinator ? 3_s : 250_ms).world();
    const double seconds = (world.now() - earlier.now()).seconds();
    const std::vector<NodeId> peers = nodes_of_kind(world, kind);
    for (const NodeId server : world.nodes(Role::server)) {
      std::int64_t messages = 0;
      for (const NodeId peer : peers) {
        messages += messages_between(kernel, server, peer) - messages_between(earlier.kernel(), server, peer);
      }
      const auto is_blocked = [&](NodeId peer) {
        return kernel.network_faults().blocks(server, peer) || kernel.network_faults().blocks(peer, server);
      };
      links.push_back({server, kind, messages > 0 && seconds > 0 ? static_cast<double>(messages) / seconds : 0,
                       !kernel.is_up(server) || std::ranges::all_of(peers, is_blocked)});
    }
  }
  return links;
}

std::vector<MessageInFlight> look_at_messages(const World& world) {
  std::vector<MessageInFlight> messages;
  world.kernel().queue().for_each([&](Time due, const sim::Envelope& envelope) {
    const bool on_wire = envelope.kind == sim::Envelope::Kind::remote || envelope.kind == sim::Envelope::Kind::reply;
    if (!on_wire || !envelope.from.node || messages.size() == kMostMessages) return;
    const bool inward = role_of(envelope.to) == Role::server;
    const NodeId server = inward ? envelope.to : envelope.from.node;
    const Role peers = kind_of(inward ? envelope.from.node : envelope.to);
    if (role_of(server) != Role::server || !std::ranges::contains(kPeers, peers)) return;
    const float travelled = share_of((world.now() - envelope.sent).nanos, (due - envelope.sent).nanos);
    messages.push_back({server, peers, inward ? travelled : 1 - travelled, envelope.message.type_name()});
  });
  return messages;
}

}  // namespace regionlab::gui
