// The regions of hosted_regions(), for those who need no order of keys. With thousands of them, sorting costs most.
#pragma once

#include "lab/world/cluster.h"

namespace regionlab {

std::vector<HostedRegion> regions_by_server(const World& world, bool even_deposed = false);

}  // namespace regionlab
