// Choosing a run of neighbouring files for a minor compaction. Only neighbours may merge, because the new file must
// take one place in the order of sequence ids.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/store/policy/compaction_policy.h"

namespace regionlab::store {

using Files = std::span<const FileFacts>;

struct Run {
  SelectionReason reason = SelectionReason::too_few_files;
  Files files;
};

std::int64_t total_size(Files files);

// HBase raises a smaller hbase.hstore.compaction.min to 2.
std::int64_t fewest_files(const RegionSettings& settings);

// The family's TTL in milliseconds, if it can make a whole file expire.
std::optional<std::int64_t> file_ttl(const StoreFacts& store);

// ExploringCompactionPolicy: tries every run of at least `fewest` files and keeps the best.
Run explore(Files candidates, std::int64_t fewest, bool maybe_stuck, const RegionSettings& settings);

// RatioBasedCompactionPolicy: takes everything from the first file that is small beside the newer ones.
Run first_in_ratio(Files candidates, const RegionSettings& settings);

}  // namespace regionlab::store
