// Hashes that are the same on every machine.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "base/bytes.h"

namespace regionlab {

std::uint64_t hash_bytes(BytesView bytes, std::uint64_t seed = 0);

// 32 hex digits, the shape of the names that HBase gives regions and store files.
std::string hash_name(BytesView bytes);

// 32 hex digits, for the row keys that users make with it.
std::string md5_hex(BytesView bytes);

// Java's String.hashCode, which goes over UTF-16 units. HBase's Bytes.hashCode starts from 1.
std::int32_t java_hash_code(BytesView utf8, std::uint32_t hash = 0);

// A running fingerprint of a sequence of values. It detects divergence; it does not resist forgery.
class Digest {
 public:
  void add(std::uint64_t value) { state_ = (std::rotl(state_, 23) ^ value) * 0x9E3779B97F4A7C15; }
  void add(BytesView bytes) { add(hash_bytes(bytes)); }

  std::uint64_t value() const { return state_; }
  std::string hex() const;
  bool operator==(const Digest&) const = default;

 private:
  std::uint64_t state_ = 1;
};

}  // namespace regionlab
