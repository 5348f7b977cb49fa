#include "engine/store/policy/presplit.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string>

namespace regionlab::store {
namespace {

constexpr std::int64_t kMostRegions = 100'000;

struct Algorithm {
  std::string_view name;
  std::uint64_t last_key;
  Bytes (*spell)(std::uint64_t key);
};

constexpr Algorithm kAlgorithms[] = {
    {"HexStringSplit", 0xFFFF'FFFF, [](std::uint64_t key) { return fmt::format("{:08x}", key); }},
    {"DecimalStringSplit", 99'999'999, [](std::uint64_t key) { return fmt::format("{:08}", key); }},
    {"UniformSplit", std::numeric_limits<std::uint64_t>::max(),
     [](std::uint64_t key) { return long_to_bytes(static_cast<std::int64_t>(key)); }},
};

Text unknown_algorithm(std::string_view name) {
  std::vector<std::string> names;
  for (const Algorithm& algorithm : kAlgorithms) names.emplace_back(algorithm.name);
  return text("SPLITALGO cannot be '{}'. It takes HexStringSplit, DecimalStringSplit or UniformSplit.",
              "SPLITALGO 不能是 '{}'，应为 HexStringSplit、DecimalStringSplit 或 UniformSplit。",
              to_string_binary(name)) +
         did_you_mean(name, names);
}

}  // namespace

std::expected<std::vector<Bytes>, Text> presplit_keys(std::string_view algorithm, std::int64_t regions) {
  // The name may be a full class name, such as org.apache.hadoop.hbase.util.RegionSplitter$UniformSplit.
  const auto* found = std::ranges::find(kAlgorithms, algorithm.substr(algorithm.rfind('$') + 1), &Algorithm::name);
  if (found == std::end(kAlgorithms)) return std::unexpected(unknown_algorithm(algorithm));
  if (regions < 2 || regions > kMostRegions) {
    return std::unexpected(text("NUMREGIONS must be from 2 to {}.", "NUMREGIONS 应在 2 到 {} 之间。", kMostRegions));
  }
  const auto count = static_cast<std::uint64_t>(regions);
  const std::uint64_t step = (found->last_key - (count - 1)) / count + 1;  // (last_key + 1) / count, without overflow
  std::vector<Bytes> keys;
  for (std::uint64_t region = 1; region < count; ++region) keys.push_back(found->spell(region * step));
  return keys;
}

}  // namespace regionlab::store
