// The split keys of a new table, for NUMREGIONS and SPLITALGO: HBase's RegionSplitter.
#pragma once

#include <cstdint>
#include <expected>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/text.h"

namespace regionlab::store {

// `regions` - 1 ascending keys. The algorithm is HexStringSplit, DecimalStringSplit or UniformSplit.
std::expected<std::vector<Bytes>, Text> presplit_keys(std::string_view algorithm, std::int64_t regions);

}  // namespace regionlab::store
