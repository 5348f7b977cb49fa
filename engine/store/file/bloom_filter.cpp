#include "engine/store/file/bloom_filter.h"

#include <algorithm>
#include <numbers>

#include "base/hash.h"

namespace regionlab::store {
namespace {

// -log2(rate), a binary digit at a time, because the last digit of std::log2 differs between machines.
double halvings_to(double rate) {
  double halvings = 0;
  while (rate < 1) {
    rate *= 2;
    ++halvings;
  }
  double digit = 1;
  for (int round = 0; round < 40; ++round) {
    digit /= 2;
    rate *= rate;
    if (rate >= 2) {
      rate /= 2;
      halvings -= digit;
    }
  }
  return halvings;
}

// The two halves of one hash give every probe its own bit.
std::uint64_t bit_for(std::uint64_t hash, std::uint32_t probe, std::uint64_t bit_count) {
  const std::uint32_t mixed = static_cast<std::uint32_t>(hash) + probe * static_cast<std::uint32_t>(hash >> 32);
  return mixed * bit_count >> 32;
}

}  // namespace

std::uint64_t BloomKey::hash() const {
  return qualifier.empty() ? hash_bytes(row) : hash_bytes(qualifier, hash_bytes(row));
}

// As in HBase a chunk's size is a multiple of 128 bytes, so that a chunk with few keys can be halved several times.
BloomChunkBuilder::BloomChunkBuilder(double error_rate, std::int64_t chunk_size)
    : chunk_size_(static_cast<std::size_t>(std::clamp<std::int64_t>(chunk_size, 1, 1 << 28) + 127) / 128 * 128) {
  const double bits_per_key = halvings_to(std::clamp(error_rate, 1e-15, 0.5)) / std::numbers::ln2;
  max_keys_ = static_cast<std::size_t>(static_cast<double>(chunk_size_ * 8) / bits_per_key);
  const std::size_t whole_bits_per_key = chunk_size_ * 8 / max_keys_;
  probes_ = static_cast<std::uint8_t>(static_cast<double>(whole_bits_per_key) * std::numbers::ln2 + 1);
}

// A chunk is its bits and then one byte, the number of probes.
Bytes BloomChunkBuilder::take() {
  std::size_t size = chunk_size_;
  for (std::size_t room = max_keys_; size % 2 == 0 && room > hashes_.size() * 2; room /= 2) size /= 2;
  Bytes chunk(size, '\0');
  for (const std::uint64_t hash : hashes_) {
    for (std::uint32_t probe = 0; probe < probes_; ++probe) {
      const std::uint64_t bit = bit_for(hash, probe, size * 8);
      chunk[bit / 8] = static_cast<char>(chunk[bit / 8] | 1 << bit % 8);
    }
  }
  hashes_.clear();
  chunk += static_cast<char>(probes_);
  return chunk;
}

bool bloom_chunk_may_contain(BytesView chunk, BloomKey key) {
  if (chunk.size() < 2) return true;
  const std::uint64_t hash = key.hash();
  const auto probes = static_cast<unsigned char>(chunk.back());
  for (std::uint32_t probe = 0; probe < probes; ++probe) {
    const std::uint64_t bit = bit_for(hash, probe, (chunk.size() - 1) * 8);
    if ((chunk[bit / 8] >> bit % 8 & 1) == 0) return false;
  }
  return true;
}

}  // namespace regionlab::store
