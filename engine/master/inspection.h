// The master's two reports on the cluster: `status` and `hbck`.
#pragma once

#include "engine/master/services.h"

namespace regionlab::master {

ClusterStatus cluster_status(const Services& master);

// Reads meta and compares it with itself, the file system and the servers' last reports. It repairs nothing. The caller
// in hand gets an HbckReport.
void start_hbck(Context& context, Services& master);
// True if the message was hbck's own.
bool receive_hbck(Context& context, const Services& master, const Message& message);

// Where the regions, which are sorted by start key, fail to cover every row exactly once.
std::vector<Text> holes_and_overlaps(const TableName& table, const std::vector<RegionInfo>& regions);

}  // namespace regionlab::master
