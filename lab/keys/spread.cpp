#include "lab/keys/spread.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lab/keys/request.h"

namespace regionlab::keys {
namespace {

constexpr double kUnevenFactor = 1.3;
constexpr double kHotFactor = 1.9;
constexpr std::size_t kMostBands = 24;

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

// Only the regions that it writes are looked at, as there may be far more regions than a window has records. `counts`
// has a zero for each region, before and after.
void add_window(std::span<const std::uint16_t> region_of_record, const Yardstick& yardstick,
                std::vector<std::size_t>& counts, Spread& spread) {
  std::vector<std::uint16_t> written;
  for (const std::uint16_t region : region_of_record) {
    if (counts[region]++ == 0) written.push_back(region);
  }
  const auto total = static_cast<double>(region_of_record.size());
  std::vector<double> by_server(yardstick.servers);
  std::vector<double>& by_band = spread.windows.emplace_back((counts.size() - 1) / yardstick.regions_per_band + 1);
  for (const std::uint16_t region : written) {
    const auto count = static_cast<double>(std::exchange(counts[region], 0));
    by_server[region % yardstick.servers] += count;
    by_band[region / yardstick.regions_per_band] += count;
    ++spread.windows_written[region];
    spread.worst_window.region = std::max(spread.worst_window.region, count / total);
  }
  for (double& count : by_band) count /= total;
  spread.worst_window.server = std::max(spread.worst_window.server, std::ranges::max(by_server) / total);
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
      regions_per_band((regions + kMostBands - 1) / kMostBands),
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
                .overall = std::vector<double>(regions),
                .windows_written = std::vector<std::size_t>(regions),
                .follows_time = sort_by_time(keys)};
  static_assert(kMaxRegions <= UINT16_MAX);
  std::vector<std::uint16_t> region_of_record(keys.size());
  for (std::size_t region = 0, position = 0; region < regions; ++region) {
    const std::size_t end = region + 1 < regions ? keys.position_of(spread.splits[region]) : keys.size();
    spread.overall[region] = static_cast<double>(end - position);
    spread.empty_regions += end == position ? 1 : 0;
    for (; position < end; ++position) region_of_record[keys.record_at(position)] = static_cast<std::uint16_t>(region);
  }
  spread.whole_sample = share_out(spread.overall, yardstick.servers);
  std::vector<std::size_t> counts(regions);
  for (std::size_t window = 1, first = 0; window <= yardstick.windows; ++window) {
    const std::size_t end = (window * keys.size() + yardstick.windows - 1) / yardstick.windows;
    add_window(std::span(region_of_record).subspan(first, end - first), yardstick, counts, spread);
    first = end;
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
