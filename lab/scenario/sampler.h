// Takes the readings that end a frame of metrics: the regions' sizes, the servers' queues, and what the clients'
// running counts have gained.
#pragma once

#include <map>
#include <utility>

#include "lab/world/world.h"

namespace regionlab {

class Sampler {
 public:
  void sample(const World& world, Metrics& metrics, Frame& frame);

 private:
  struct BusyTimes {
    Duration cpu, disk;
  };

  void sample_servers(const World& world, Frame& frame);
  void sample_clients(const World& world, Frame& frame);

  std::map<NodeId, BusyTimes> busy_times_;
  std::map<NodeId, Duration> thread_times_;
  std::map<std::pair<NodeId, Exception>, std::int64_t> errors_;
};

}  // namespace regionlab
