#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace regionlab {

std::uint64_t hash_bytes(BytesView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hash_name(BytesView bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string Digest::hex() const { return fmt::format("{:016x}", state_); }

}  // namespace regionlab
