// The master's two reports on the cluster: `status` and `hbck`.
#pragma once

#include "engine/master/services.h"

namespace regionlab::master {

ClusterStatus cluster_status(const Services& master);

// Compares meta with itself, with the file system and with the servers' last reports. It repairs nothing.
HbckReport hbck(Context& context, const Services& master);

// Where the regions, which are sorted by start key, fail to cover every row exactly once.
std::vector<Text> holes_and_overlaps(const TableName& table, const std::vector<RegionInfo>& regions);

}  // namespace regionlab::master
