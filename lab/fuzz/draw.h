// Draws plans from seeds. Each part of a plan has a random stream of its own.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/random.h"
#include "lab/fuzz/plan.h"
#include "lab/world/cluster.h"

namespace regionlab::fuzz {

// What incidents need to know of the scenario in which they happen.
struct Landscape {
  ClusterShape cluster;
  std::vector<std::string> tables;
  std::vector<std::string> workloads;
  Duration duration;
  Duration session_timeout;
  bool is_drawn = false;  // if not, its tables are never emptied, altered or taken offline
};

struct Stage {
  Node document;
  Landscape landscape;
};

// A small cluster with some tables and workloads. Its sizes and periods are so small that a few hundred operations in a
// few seconds make it flush, compact, split, roll its logs and clean up.
Stage draw_stage(std::uint64_t seed);

std::vector<Incident> draw_incidents(std::uint64_t seed, const Landscape& landscape);

template <typename Value>
Value one_of(Random& random, std::initializer_list<Value> choices) {
  return choices.begin()[random.below(choices.size())];
}

// Drawn workloads write rows from "000" to "999".
inline constexpr std::int64_t kRows = 1000;

}  // namespace regionlab::fuzz
