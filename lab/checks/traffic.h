// The metrics that come from listening to the network: requests, the keys that they name, and what reads cost.
#pragma once

#include "engine/protocol/data_calls.h"
#include "lab/checks/known_regions.h"
#include "sim/envelope.h"

namespace regionlab {

// Of a client's request, as it arrives. False unless it reads or writes a user table.
bool count_request(const sim::Envelope& envelope, const KnownRegions& regions, Metrics& metrics);

// Of answers. `series` says who asked whom.
void count_get(Series series, const Scan& get, const Result& result, Metrics& metrics);
void count_scan(Series series, const RegionInfo& region, const ScanRequest& request, const ScanReply& reply,
                Metrics& metrics);

}  // namespace regionlab
