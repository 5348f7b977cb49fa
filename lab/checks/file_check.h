// No file that is still needed is deleted: neither a store file that a region, a link or a snapshot points at, nor a
// WAL file with an edit that is only in a memstore.
#pragma once

#include <optional>

#include "lab/checks/finding.h"
#include "lab/checks/wiretap.h"

namespace regionlab {

std::optional<Finding> find_missing_store_file(const World& world);
std::optional<Finding> find_missing_log(const World& world, NodeId server, const Wiretap& wiretap);

}  // namespace regionlab
