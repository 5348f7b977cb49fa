// When a region asks to be split, and how a split point is shortened.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"
#include "base/random.h"
#include "engine/config/settings.h"

namespace regionlab::store {

struct SplitFacts {
  std::vector<std::int64_t> store_sizes;  // on disk
  bool has_references = false;            // even ones that are compacted but not yet archived
  std::int64_t table_regions = 1;         // of this table on this server, this one included
  std::int64_t writes = 0;                // since the region opened
  std::int64_t blocked_writes = 0;        // refused as too busy, since the region opened
  Time now;
};

enum class SplitReason : std::uint8_t {
  // It stays whole.
  disabled,
  references,
  small_enough,
  // It splits.
  over_initial_size,  // the lower threshold of a table with few regions on the server
  over_max_file_size,
  busy,
};

struct SplitDecision {
  SplitReason reason = SplitReason::small_enough;
  std::int64_t size = 0;  // of the largest store, or of all under hbase.hregion.split.overallfiles
  std::int64_t threshold = 0;
  double blocked_share = 0;

  bool split() const { return reason >= SplitReason::over_initial_size; }
};

// An open region has one. It remembers the region's jitter, and how busy the region has been.
class SplitPolicy {
 public:
  SplitPolicy() = default;
  SplitPolicy(Time opened, Random& random) : jitter_(random.fraction() - 0.5), opened_(opened), sampled_(opened) {}

  std::int64_t threshold(std::int64_t table_regions, const RegionSettings& settings) const;
  SplitDecision check(const SplitFacts& region, const RegionSettings& settings);

 private:
  std::int64_t max_file_size(const RegionSettings& settings) const;
  double update_blocked_share(const SplitFacts& region, Duration window);

  double jitter_ = 0;  // -0.5 to 0.5
  Time opened_;

  // The last completed window of BusyRegionSplitPolicy.
  Time sampled_;
  std::int64_t sampled_writes_ = 0;
  std::int64_t sampled_blocked_writes_ = 0;
  double sampled_share_ = 0;
};

// DisabledRegionSplitPolicy refuses even a user's split.
bool splits_disabled(const RegionSettings& settings);

// Shortens a split point so that rows with one prefix stay together. A split restriction applies to every split point,
// and the two older KeyPrefix policies only to one that the region chose.
BytesView restrict_split_point(BytesView point, const RegionSettings& settings, bool given_by_user);

}  // namespace regionlab::store
