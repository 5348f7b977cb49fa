// What it costs in memory to keep two moments of one history, beyond keeping the earlier.
#pragma once

#include <cstdint>

namespace regionlab {

class Run;

// An estimate, in bytes.
std::int64_t added_footprint(const Run& earlier, const Run& later);

}  // namespace regionlab
