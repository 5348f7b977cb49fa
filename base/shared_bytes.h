// A byte string that only grows: the contents of a file, a memstore's cells, the ledger. Copies share the bytes, and
// bytes never move, so a view stays valid for as long as any copy that holds them lives.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/bytes.h"
#include "base/cow.h"

namespace regionlab {

class SharedBytes {
 public:
  SharedBytes() = default;
  explicit SharedBytes(BytesView bytes) { append(bytes); }

  std::int64_t size() const { return size_; }

  // Adds `count` contiguous bytes for the caller to fill at once.
  char* extend(std::size_t count);
  BytesView append(BytesView bytes);

  // Forgets all after the first `size` bytes. Other copies keep theirs.
  void truncate(std::int64_t size);

  // The range must lie inside. What one call added comes back without copying; a range that spans chunks is gathered
  // in `scratch`.
  BytesView read(std::int64_t offset, std::int64_t count, Bytes& scratch) const;
  Bytes to_bytes() const;

 private:
  struct Chunk {
    std::unique_ptr<char[]> bytes;
    std::size_t capacity = 0;
    std::size_t used = 0;  // by whichever copy has written furthest
  };
  struct Piece {
    std::int64_t start = 0;  // it ends where the next one starts
    std::shared_ptr<Chunk> chunk;
  };

  bool can_extend_last_chunk(std::size_t count) const;

  Cow<std::vector<Piece>> pieces_;
  std::int64_t size_ = 0;
};

}  // namespace regionlab
