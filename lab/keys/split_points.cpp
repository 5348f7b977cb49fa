#include "lab/keys/split_points.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "base/characters.h"
#include "base/errors.h"
#include "base/strings.h"
#include "base/units.h"
#include "engine/store/policy/presplit.h"
#include "lab/keys/request.h"

namespace regionlab::keys {
namespace {

constexpr std::string_view kAlgorithms[] = {"HexStringSplit", "DecimalStringSplit", "UniformSplit"};
constexpr std::size_t kAnyLength = SIZE_MAX;
constexpr std::size_t kMostLengthsTried = 24;
// A point may stray from its ideal place by a fifth of a region. Each 2% of that must make it a byte shorter.
constexpr double kMostStraying = 0.2;
constexpr double kStrayingPerByte = 0.02;

std::size_t distance(std::size_t first, std::size_t second) {
  return std::max(first, second) - std::min(first, second);
}

// Positions at which regions start. Each takes an equal part of what those before it have left.
std::vector<std::size_t> cut_evenly(const SortedKeys& keys, std::size_t regions, std::size_t most_bytes) {
  std::vector<std::size_t> borders;
  for (std::size_t position = 1; position < keys.size(); ++position) {
    if (keys.starts_row(position) && keys.shared_at(position) < most_bytes) borders.push_back(position);
  }
  std::vector<std::size_t> cuts;
  for (auto first = borders.begin(); first != borders.end() && cuts.size() + 1 < regions;) {
    const std::size_t start = cuts.empty() ? 0 : cuts.back();
    const std::size_t part = (keys.size() - start) / (regions - cuts.size());
    const std::size_t ideal = start + part;
    const auto leeway = static_cast<std::size_t>(kMostStraying * static_cast<double>(part));
    const auto cost = [&](std::size_t position) {
      const double straying = static_cast<double>(distance(position, ideal)) / static_cast<double>(part + 1);
      const auto bytes = static_cast<double>(keys.shared_at(position));
      return std::pair(std::max(straying, kMostStraying), bytes + straying / kStrayingPerByte);
    };
    // Those within the leeway, and the nearest on either side of it.
    const auto low = std::lower_bound(first, borders.end(), ideal - leeway);
    const auto high = std::upper_bound(low, borders.end(), ideal + leeway);
    const auto best =
        std::ranges::min_element(low - (low != first ? 1 : 0), high + (high != borders.end() ? 1 : 0), {}, cost);
    cuts.push_back(*best);
    first = best + 1;
  }
  return cuts;
}

std::vector<Bytes> splits_at(const SortedKeys& keys, const std::vector<std::size_t>& cuts) {
  // Short points read better if all are as long: 09, 10, 11 and not 09, 1, 11.
  constexpr std::size_t kShort = 4;
  std::size_t longest = 0;
  for (const std::size_t cut : cuts) longest = std::max(longest, keys.shared_at(cut) + 1);
  std::vector<Bytes> splits;
  for (const std::size_t cut : cuts) {
    const BytesView key = keys.key_at(cut);
    const std::size_t needed = std::min(longest <= kShort ? longest : keys.shared_at(cut) + 1, key.size());
    std::size_t length = 0;
    while (length < needed) length += first_character(key.substr(length)).size();
    splits.emplace_back(key.substr(0, length));
  }
  return splits;
}

// Only a clear gain counts, so that chance does not pick the points.
bool is_better(const Spread& spread, const Spread& other) {
  const double servers = spread.worst_server_share() / other.worst_server_share();
  const double regions = spread.worst_region_share() / other.worst_region_share();
  const bool drops_idle_regions = spread.splits.size() < other.splits.size() && spread.worst_region_share() < 0.9;
  return servers < 0.9 || (servers < 1.05 && (regions < 0.9 || (regions < 1.05 && drops_idle_regions)));
}

// SPLITS reads \xNN itself, and that is the one spelling of other bytes that HBase's own shell gets right too.
std::string ruby_string(BytesView key) {
  std::string literal = "'";
  for (const char c : to_string_binary(key)) literal += c == '\'' ? "\\x27" : std::string{c};
  return literal + '\'';
}

}  // namespace

Presplit propose_splits(const SortedKeys& keys, std::span<const Bytes> later, const Yardstick& yardstick) {
  const auto spread_within = [&](std::size_t bytes) {
    return measure_spread(keys, later, splits_at(keys, cut_evenly(keys, yardstick.regions, bytes)), yardstick);
  };
  Spread best = spread_within(kAnyLength);
  const double by_chance = yardstick.by_chance(best.whole_sample.region, yardstick.regions);
  if (best.worst_region_share() > by_chance && !best.splits.empty()) {
    std::set<std::size_t> lengths;
    for (std::size_t position = 1; position < keys.size(); ++position) {
      if (keys.starts_row(position)) lengths.insert(keys.shared_at(position) + 1);
    }
    const std::size_t longest = std::ranges::max(best.splits | std::views::transform(&Bytes::size));
    for (const std::size_t bytes : lengths | std::views::take(kMostLengthsTried)) {
      if (bytes >= longest) break;
      if (Spread coarser = spread_within(bytes); is_better(coarser, best)) best = std::move(coarser);
    }
  }
  // One of HBase's own algorithms is the simplest answer, and owes nothing to the sample.
  for (const std::string_view algorithm : kAlgorithms) {
    auto splits = store::presplit_keys(algorithm, static_cast<std::int64_t>(yardstick.regions));
    if (!splits) continue;
    const Spread spread = measure_spread(keys, later, *splits, yardstick);
    const bool is_as_even = spread.whole_sample.region <= 1.06 * best.whole_sample.region && spread.empty_regions == 0;
    if (is_as_even && !is_better(best, spread)) return {*std::move(splits), std::string(algorithm)};
  }
  return {std::move(best.splits)};
}

Presplit parse_splits(std::string_view written, std::int64_t regions) {
  const auto* algorithm = std::ranges::find(kAlgorithms, to_lower(trim(written)), to_lower);
  if (algorithm != std::end(kAlgorithms) || written.ends_with("Split")) {
    const std::string name(algorithm != std::end(kAlgorithms) ? *algorithm : written);
    auto splits = store::presplit_keys(name, regions);
    if (!splits) throw InputError(splits.error());
    return {*std::move(splits), name};
  }
  // They may be pasted from a `create` line, brackets, quotes and all.
  if (written.starts_with('[') && written.ends_with(']')) written = written.substr(1, written.size() - 2);
  std::set<Bytes> splits;
  for (std::string_view key : split(written, ',')) {
    key = trim(key);
    const bool is_quoted = key.size() > 1 && key.front() == key.back() && (key.front() == '\'' || key.front() == '"');
    if (is_quoted) key = key.substr(1, key.size() - 2);
    if (key.empty() || !splits.insert(to_bytes_binary(key)).second || std::ssize(splits) >= kMaxRegions) {
      throw InputError(
          text("give fewer than {} different keys with commas between them, or a SPLITALGO such as "
               "HexStringSplit.",
               "请给出少于 {} 个互不相同、以逗号分隔的行键，或 HexStringSplit 这样的 SPLITALGO。",
               format_count(kMaxRegions)));
    }
  }
  return {std::vector(splits.begin(), splits.end())};
}

std::string create_line(std::string_view table, const Presplit& presplit) {
  std::string start = fmt::format("create '{}', 'cf'", table);
  if (presplit.splits.empty()) return start;
  if (presplit.algorithm.empty()) {
    return fmt::format("{}, {{SPLITS => [{}]}}", start,
                       fmt::join(presplit.splits | std::views::transform(ruby_string), ", "));
  }
  return fmt::format("{}, {{NUMREGIONS => {}, SPLITALGO => '{}'}}", start, presplit.splits.size() + 1,
                     presplit.algorithm);
}

std::string readable_key(BytesView key) {
  const auto is_control = [](std::string_view character) {
    const char32_t code = character.size() > 1 ? code_point_of(character) : static_cast<unsigned char>(character[0]);
    return code < ' ' || (code >= 0x7F && code <= 0xA0);
  };
  const std::vector<std::string_view> all = characters(key);
  // In a binary key, bytes that happen to spell a character are no text.
  if (to_valid_utf8(key) != key || std::ranges::any_of(all, is_control)) return to_string_binary(key);
  std::string readable;
  for (const std::string_view character : all) readable += character == "\\" ? "\\x5C" : character;
  return readable;
}

}  // namespace regionlab::keys
