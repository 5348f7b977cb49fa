#include "lab/keys/spread.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace regionlab::keys {
namespace {

constexpr double kUnevenFactor = 1.3;
constexpr double kHotFactor = 1.9;

// Enough that a key which fills its regions one by one spends a whole window in each, but not so many that chance
// rules.
std::size_t windows_for(std::size_t records, std::size_t regions) {
  constexpr std::size_t kUsual = 48, kFewest = 4;
  const std::size_t for_regions = std::min(2 * regions, records / 500);
  return std::max({std::min(kUsual, records / 50), for_regions, std::min(kFewest, records)});
}

// Turns the counts into shares.
Shares share_out(std::vector<double>& by_region, std::size_t servers) {
  const double total = std::accumulate(by_region.begin(), by_region.end(), 0.0);
  std::vector<double> by_server(servers);
  for (std::size_t region = 0; region < by_region.size(); ++region) {
    by_server[region % servers] += by_region[region];
    by_region[region] /= total;
  }
  return {std::ranges::max(by_region), std::ranges::max(by_server) / total};
}

// By Spearman's rank correlation.
bool sort_by_time(const SortedKeys& keys) {
  const auto count = static_cast<double>(keys.size());
  double squares = 0;
  for (std::size_t position = 0; position < keys.size(); ++position) {
    const double apart = static_cast<double>(position) - keys.record_at(position);
    squares += apart * apart;
  }
  return keys.size() >= kFewestRecordsToTell && std::abs(1 - 6 * squares / (count * (count * count - 1))) > 0.98;
}

}  // namespace

Yardstick::Yardstick(std::size_t records, std::size_t wanted_regions, std::size_t wanted_servers)
    : regions(wanted_regions),
      servers(wanted_servers),
      windows(windows_for(records, regions)),
      records_per_window(records / windows),
      fair_share(std::ceil(static_cast<double>(regions) / static_cast<double>(servers)) /
                 static_cast<double>(regions)) {}

// The greatest of n binomial draws lies about sqrt(2 ln n) deviations above their mean, and seldom one more.
double Yardstick::by_chance(double share, std::size_t among) const {
  const double deviations = std::sqrt(2 * std::log(static_cast<double>(windows * among))) + 1;
  return std::min(1.0, share + deviations * std::sqrt(share * (1 - share) / static_cast<double>(records_per_window)));
}

Rating Yardstick::rate(double server_share) const {
  if (server_share <= by_chance(fair_share, servers)) return Rating::even;
  if (server_share >= std::min(kHotFactor * fair_share, (1 + fair_share) / 2)) return Rating::hot;
  return server_share >= kUnevenFactor * fair_share ? Rating::uneven : Rating::even;
}

Rating Spread::rating(const Yardstick& yardstick) const {
  return follows_time ? Rating::hot : yardstick.rate(worst_server_share());
}

double Spread::worst_server_share() const { return std::max(worst_window.server, much_later.value_or({}).server); }
double Spread::worst_region_share() const { return std::max(worst_window.region, much_later.value_or({}).region); }

Spread measure_spread(const SortedKeys& keys, std::span<const Bytes> later, std::vector<Bytes> splits,
                      const Yardstick& yardstick) {
  const std::size_t regions = splits.size() + 1;
  Spread spread{.splits = std::move(splits),
                .windows = std::vector(yardstick.windows, std::vector<double>(regions)),
                .overall = std::vector<double>(regions),
                .follows_time = sort_by_time(keys)};
  for (std::size_t region = 0, position = 0; region < regions; ++region) {
    const std::size_t end = region + 1 < regions ? keys.position_of(spread.splits[region]) : keys.size();
    spread.overall[region] = static_cast<double>(end - position);
    spread.empty_regions += end == position ? 1 : 0;
    for (; position < end; ++position)
      ++spread.windows[keys.record_at(position) * yardstick.windows / keys.size()][region];
  }
  spread.whole_sample = share_out(spread.overall, yardstick.servers);
  for (std::vector<double>& window : spread.windows) {
    const Shares shares = share_out(window, yardstick.servers);
    spread.worst_window = {std::max(spread.worst_window.region, shares.region),
                           std::max(spread.worst_window.server, shares.server)};
  }
  if (later.empty()) return spread;
  std::vector<double> by_region(regions);
  for (const Bytes& key : later) {
    ++by_region[static_cast<std::size_t>(std::ranges::upper_bound(spread.splits, key) - spread.splits.begin())];
  }
  spread.much_later = share_out(by_region, yardstick.servers);
  return spread;
}

}  // namespace regionlab::keys
