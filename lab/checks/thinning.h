// Keeps the ledger of a long run in proportion to the live data. Once a write has been overwritten by one that is in a
// store file, no crash can make it the newest again, and no audit can miss it. So the ledger need only count it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lab/checks/exhibits.h"

namespace regionlab {

// For each entry, the index of the later one that can stand for it, or 0; see Ledger::drop(). Only those before `end`
// are let go, and no `lost` write, which is named by its first entry.
std::vector<std::uint32_t> find_heirs(const Ledger& ledger, std::size_t end, std::span<const Exhibit> regions,
                                      std::span<const std::uint32_t> lost);

}  // namespace regionlab
