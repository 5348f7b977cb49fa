#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

namespace regionlab {

std::uint64_t hash_bytes(BytesView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::int32_t java_hash_code(BytesView utf8, std::uint32_t hash) {
  while (!utf8.empty()) {
    const auto lead = static_cast<unsigned char>(utf8.front());
    const auto length = std::clamp<std::size_t>(std::countl_one(lead), 1, std::min<std::size_t>(utf8.size(), 4));
    std::uint32_t point = length == 1 ? lead : lead & 0x7FU >> length;
    for (const char byte : utf8.substr(1, length - 1)) point = point << 6 | (static_cast<std::uint32_t>(byte) & 0x3F);
    if (point > 0xFFFF) {
      hash = hash * 31 + 0xD7C0 + (point >> 10);
      point = 0xDC00 + (point & 0x3FF);
    }
    hash = hash * 31 + point;
    utf8.remove_prefix(length);
  }
  return static_cast<std::int32_t>(hash);
}

std::string hash_name(BytesView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string Digest::hex() const { return fmt::format("{:016x}", state_); }

}  // namespace regionlab
