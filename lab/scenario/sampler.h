// Takes the readings that end a frame of metrics: the regions' sizes, the servers' queues, and what the clients'
// running counts have gained.
#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "lab/scenario/offline_regions.h"
#include "lab/world/census.h"

namespace regionlab {

class Sampler {
 public:
  // The census must be up to date.
  void sample(const World& world, const Census& census, Metrics& metrics, Frame& frame);

 private:
  struct BusyTimes {
    Duration cpu, disk;
  };

  void sample_regions(const World& world, const Census& census, Metrics& metrics, Frame& frame);
  void sample_archives(const dfs::FileSystem& files, const Metrics& metrics, Frame& frame);
  void sample_servers(const World& world, const Census& census, Frame& frame);
  void sample_clients(const World& world, Frame& frame);

  OfflineRegions offline_;
  std::shared_ptr<const std::vector<Frame::Placement>> placements_;
  std::vector<Frame::ArchiveRow> archives_;
  std::uint64_t archive_revision_ = 0;
  std::vector<BusyTimes> busy_times_;  // of each server
  std::map<NodeId, Duration> thread_times_;
  std::map<std::pair<NodeId, Exception>, std::int64_t> errors_;
};

}  // namespace regionlab
