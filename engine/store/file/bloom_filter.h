// Bloom filters, cut into chunks that each cover a range of keys, so that a read loads only one of them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace regionlab::store {

// A row or a prefix of one, and for ROWCOL a qualifier.
struct BloomKey {
  BytesView row;
  BytesView qualifier;

  std::uint64_t hash() const;
  bool operator==(const BloomKey&) const = default;
};

// Gathers the keys of one chunk after another.
class BloomChunkBuilder {
 public:
  BloomChunkBuilder(double error_rate, std::int64_t chunk_size);

  void add(BloomKey key) { hashes_.push_back(key.hash()); }
  bool empty() const { return hashes_.empty(); }
  bool full() const { return hashes_.size() >= max_keys_; }

  // The chunk's bytes. The builder is then empty again.
  Bytes take();

 private:
  std::size_t chunk_size_;
  std::size_t max_keys_;
  std::uint8_t probes_;
  std::vector<std::uint64_t> hashes_;
};

// False only if the key was not added to the chunk.
bool bloom_chunk_may_contain(BytesView chunk, BloomKey key);

}  // namespace regionlab::store
