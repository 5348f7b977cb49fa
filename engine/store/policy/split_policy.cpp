#include "engine/store/policy/split_policy.h"

#include <algorithm>

namespace regionlab::store {

std::int64_t SplitPolicy::max_file_size(const RegionSettings& settings) const {
  const double jitter = static_cast<double>(settings.max_file_size) * jitter_ * settings.max_file_size_jitter;
  return settings.max_file_size + static_cast<std::int64_t>(jitter);
}

// A young table splits early, so that it can spread over the servers.
std::int64_t SplitPolicy::threshold(std::int64_t table_regions, const RegionSettings& settings) const {
  constexpr std::int64_t kMostRegionsCounted = 100;
  const std::int64_t most = max_file_size(settings);
  const std::int64_t initial = settings.split_initial_size > 0 ? settings.split_initial_size : 2 * settings.flush_size;
  if (settings.split_policy == "ConstantSizeRegionSplitPolicy") return most;
  if (settings.split_policy == "SteppingSplitPolicy") return table_regions == 1 ? initial : most;
  // The others are IncreasingToUpperBoundRegionSplitPolicy, or build on it.
  if (table_regions == 0 || table_regions > kMostRegionsCounted) return most;
  const std::int64_t cube = table_regions * table_regions * table_regions;
  return initial > most / cube ? most : initial * cube;
}

// Blends the last whole window with the present one. Until one window has passed, the share counts as 0.
double SplitPolicy::update_blocked_share(const SplitFacts& region, Duration window) {
  const double share = static_cast<double>(region.blocked_writes - sampled_blocked_writes_) /
                       static_cast<double>(std::max<std::int64_t>(region.writes - sampled_writes_, 1));
  if (region.now - sampled_ >= window) {
    sampled_ = region.now;
    sampled_writes_ = region.writes;
    sampled_blocked_writes_ = region.blocked_writes;
    return sampled_share_ = share;
  }
  if (region.now - opened_ < window) return 0;
  const double weight = (region.now - sampled_).seconds() / window.seconds();
  return (1 - weight) * sampled_share_ + weight * share;
}

SplitDecision SplitPolicy::check(const SplitFacts& region, const RegionSettings& settings) {
  SplitDecision decision{.threshold = threshold(region.table_regions, settings)};
  for (const std::int64_t size : region.store_sizes) {
    decision.size = settings.split_on_overall_files ? decision.size + size : std::max(decision.size, size);
  }
  bool busy = false;
  if (settings.split_policy == "BusyRegionSplitPolicy") {
    decision.blocked_share = update_blocked_share(region, settings.busy_window);
    busy = region.now - opened_ >= settings.busy_min_age && decision.blocked_share >= settings.busy_blocked_share;
  }

  if (splits_disabled(settings)) {
    decision.reason = SplitReason::disabled;
  } else if (region.has_references) {
    decision.reason = SplitReason::references;
  } else if (decision.size > decision.threshold) {
    const bool at_most = decision.threshold == max_file_size(settings);
    decision.reason = at_most ? SplitReason::over_max_file_size : SplitReason::over_initial_size;
  } else if (busy) {
    decision.reason = SplitReason::busy;
  }
  return decision;
}

bool splits_disabled(const RegionSettings& settings) { return settings.split_policy == "DisabledRegionSplitPolicy"; }

BytesView restrict_split_point(BytesView point, const RegionSettings& settings, bool given_by_user) {
  const auto is_in_force = [&](const std::string& kind) {
    return settings.split_restriction == kind ||
           (!given_by_user && settings.split_policy == kind + "RegionSplitPolicy");
  };
  if (is_in_force("KeyPrefix") && settings.split_prefix_length > 0) {
    point = point.substr(0, static_cast<std::size_t>(settings.split_prefix_length));
  }
  if (is_in_force("DelimitedKeyPrefix") && !settings.split_delimiter.empty()) {
    point = point.substr(0, point.find(settings.split_delimiter));
  }
  return point;
}

}  // namespace regionlab::store
