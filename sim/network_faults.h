// What is wrong with the network. Connections behave like TCP: what cannot cross a partition waits for it to heal.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/envelope.h"

namespace regionlab::sim {

// Catches the next message from one node to another.
struct Trap {
  NodeId from, to;
  std::string type;               // empty: any
  std::optional<Duration> delay;  // nothing: the message is lost
};

class NetworkFaults {
 public:
  void cut(NodeId from, NodeId to) { cuts_.insert({from, to}); }
  void isolate(NodeId node) { isolated_.insert(node); }
  void delay(NodeId node, Duration extra) { delays_[node] = extra; }
  void set_trap(Trap trap) { traps_.push_back(std::move(trap)); }

  bool any() const { return !cuts_.empty() || !isolated_.empty() || !delays_.empty() || !traps_.empty(); }
  bool is_isolated(NodeId node) const { return isolated_.contains(node); }
  bool blocks(NodeId from, NodeId to) const {
    return from != to && (is_isolated(from) || is_isolated(to) || cuts_.contains({from, to}));
  }
  const std::set<std::pair<NodeId, NodeId>>& cuts() const { return cuts_; }

  // Added to each message to or from the node.
  Duration delay_of(NodeId node) const;

  // The trap that this message springs, which is then gone.
  std::optional<Trap> spring(NodeId from, NodeId to, std::string_view type);

 private:
  std::set<std::pair<NodeId, NodeId>> cuts_;
  std::set<NodeId> isolated_;
  std::map<NodeId, Duration> delays_;
  std::vector<Trap> traps_;
};

}  // namespace regionlab::sim
