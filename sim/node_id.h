// Names a simulated process. The simulator gives the groups no meaning.
#pragma once

#include <compare>
#include <cstdint>

namespace regionlab {

struct NodeId {
  std::uint16_t group = 0;
  std::uint16_t number = 0;  // from 1; 0 is no node

  explicit constexpr operator bool() const { return number != 0; }
  auto operator<=>(const NodeId&) const = default;
  void serialize(auto& archive) { archive(group, number); }
};

// Counts a node's starts. What was addressed to one life of a process never reaches the next.
using Incarnation = std::uint32_t;

// Numbers the entries of a run's history, from 1. Every message carries the one that led to it.
using EventId = std::uint32_t;

}  // namespace regionlab
