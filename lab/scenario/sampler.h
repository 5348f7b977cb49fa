// Takes the readings that end a frame of metrics: the regions' sizes, and what the clients' running counts have gained.
#pragma once

#include <map>
#include <utility>

#include "lab/world/world.h"

namespace regionlab {

class Sampler {
 public:
  void sample(const World& world, Metrics& metrics, Frame& frame);

 private:
  std::map<NodeId, Duration> thread_times_;
  std::map<std::pair<NodeId, Exception>, std::int64_t> errors_;
};

}  // namespace regionlab
