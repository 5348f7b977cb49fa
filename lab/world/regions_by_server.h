// The regions of hosted_regions(), for those who need no order of keys. With thousands of them, sorting costs most.
#pragma once

#include "lab/world/cluster.h"

namespace regionlab {

// Whether a region server has been given up for dead, whatever it believes.
bool is_deposed(const World& world, NodeId node);

std::vector<HostedRegion> regions_by_server(const World& world, bool even_deposed = false);

}  // namespace regionlab
