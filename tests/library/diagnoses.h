// What the diagnosis must say of the shipped scenarios, each with its own seed. It may say more of a troubled run.
#pragma once

#include <string_view>

namespace regionlab::test {

inline constexpr std::string_view kHealthyRuns[] = {
    "first-put",
    "read-path",
    "cell-lifetime +ttl",
    "scan-bounds",
    "column-families +one",
    "region-split +presplit",
    "split-points +matched",
    "too-many-regions +few",
    "minor-and-major",
    "compaction-storm +staggered",
    "bulk-load +hfiles",
    "snapshots +snapshot",
    "snapshots +clone",
    "time-first-keys +salted",
    "behaviour-log +inverted",
    "flash-sale +buckets",
    "order-table +full-index",
    "feature-store +cached",
    "iot-devices",
    "batched-writes +batched",
    "connection-per-request +shared",
    "runaway-scan +bounded",
};

struct Trouble {
  std::string_view run, finding;
};

inline constexpr Trouble kTroubledRuns[] = {
    {"wal-replay", "slow_recovery"},
    {"slow-replay", "slow_recovery"},
    {"master-failover", "slow_recovery"},
    {"noisy-neighbour", "slow_server"},
    {"split-points", "hot_region"},
    {"split-points +hex-20", "empty_regions"},
    {"too-many-regions", "small_flushes"},
    {"wide-rows", "hot_row"},
    {"wide-rows", "wide_row"},
    {"skip-wal", "unlogged_writes"},
    {"skip-wal +async", "unlogged_writes"},
    {"connection-per-request", "refused_connections"},
    {"file-pile-up", "compaction_backlog"},
    {"write-stall", "write_stall"},
    {"compaction-storm", "compaction_storm"},
    {"time-first-keys", "hot_region"},
    {"time-first-keys +split", "moving_hot_spot"},
    {"behaviour-log", "hot_region"},
    {"flash-sale", "hot_region"},
    {"order-table", "wasteful_reads"},
    {"feature-store", "hot_row"},
    {"retry-storm", "retry_storm"},
};

}  // namespace regionlab::test
