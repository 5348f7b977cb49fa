// DateTieredCompactionPolicy: files merge only within a window of time, and windows grow wider with age. A scan of
// recent time can then skip the old files, and old data is seldom rewritten.
#pragma once

#include <optional>
#include <vector>

#include "engine/store/policy/file_runs.h"

namespace regionlab::store {

// A run within the newest window that has enough files.
Run run_in_window(Files candidates, Timestamp now, bool maybe_stuck, const RegionSettings& settings);

// The starts of the windows that these files span, ascending, without that of the oldest.
std::vector<Timestamp> window_boundaries(Files files, Timestamp now, const RegionSettings& settings);

// What a major compaction would gain. It gains nothing if it left these very files, one to a window.
std::optional<MajorCause> gain_of_tiered_major(Files files, const StoreFacts& store, const RegionSettings& settings);

}  // namespace regionlab::store
