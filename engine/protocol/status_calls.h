// What region servers tell the active master.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/region_info.h"
#include "engine/protocol/nodes.h"

namespace regionlab {

struct RegionLoad {
  RegionId region;
  std::int64_t read_requests = 0;  // since it opened
  std::int64_t write_requests = 0;
  std::int64_t memstore_size = 0;
  std::int64_t store_files = 0;
  std::int64_t store_file_size = 0;
  double locality = 0;
  SequenceId flushed_sequence = 0;
};

// Made when the server's znode exists, whenever another master becomes active, and then periodically. The first one
// registers the server. Done, or YouAreDeadException.
struct ServerReport {
  ServerName server;
  std::vector<RegionLoad> regions;  // the open ones, sorted by id
};

}  // namespace regionlab
