// A random stream (SplitMix64) that is the same under every compiler, which the standard distributions are not.
// Never draw twice in one expression: compilers order the draws differently.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "base/units.h"

namespace regionlab {

class Random {
 public:
  // Streams of different names are independent, so one part's draws never disturb another's.
  Random(std::uint64_t seed, std::string_view stream) : state_(hash_bytes(stream, seed)) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  // 0 to count - 1; count must be positive.
  std::uint64_t below(std::uint64_t count) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>(Wide{next()} * count >> 64);
  }

  // Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    const auto start = static_cast<std::uint64_t>(low);
    return static_cast<std::int64_t>(start + below(static_cast<std::uint64_t>(high) - start + 1));
  }
  Duration up_to(Duration most) { return {between(0, most.nanos)}; }

  // At least 0 and below 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return fraction() < probability; }

  template <typename Items>
  const auto& pick(const Items& items) {
    return items[below(items.size())];
  }

  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace regionlab
