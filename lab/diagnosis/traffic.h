// Where one interval's requests went: to which region most, and to which keys.
#pragma once

#include <map>
#include <vector>

#include "lab/diagnosis/intervals.h"

namespace regionlab::diagnosis {

struct TableTraffic {
  Window time;
  std::int64_t requests = 0;
  std::int64_t regions = 0;  // that the table has

  RegionId hottest;
  const RegionInfo* hottest_info = nullptr;  // null if it came and went within a frame
  NodeId server;                             // of that region
  std::int64_t hottest_requests = 0;
  std::vector<BytesView> keys;          // a fair sample of the table's requests, sorted
  std::vector<BytesView> written_keys;  // those of them that were writes

  BytesView top_row;  // the most frequent of them
  double top_row_share = 0;

  double per_second(std::int64_t count) const { return ratio(count, (time.to - time.from).seconds()); }
};

std::map<TableIndex, TableTraffic> traffic_of(const Interval& interval, const Metrics& metrics);

}  // namespace regionlab::diagnosis
