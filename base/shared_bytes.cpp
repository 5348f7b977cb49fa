#include "base/shared_bytes.h"

#include <algorithm>

#include "base/errors.h"

namespace regionlab {
namespace {
// Chunks start small, because most files and memstores stay small, and double up to this size.
constexpr std::int64_t kLargestChunk = std::int64_t{256} * 1024;
}  // namespace

// Writing in place is safe while no other copy has written past our end: the others never read beyond their own.
bool SharedBytes::can_extend_last_chunk(std::size_t count) const {
  if (pieces_->empty()) return false;
  const auto& [start, chunk] = pieces_->back();
  return chunk->used == static_cast<std::size_t>(size_ - start) && chunk->capacity - chunk->used >= count;
}

char* SharedBytes::extend(std::size_t count) {
  if (!can_extend_last_chunk(count)) {
    // A large piece gets a chunk of just its size, as the room left after it would seldom fit the next.
    const auto usual = static_cast<std::size_t>(std::min(size_, kLargestChunk));
    const std::size_t capacity = count * 8 > usual ? count : usual;
    auto chunk = std::make_shared<Chunk>(std::make_unique_for_overwrite<char[]>(capacity), capacity);
    pieces_.edit().push_back({size_, std::move(chunk)});
  }
  Chunk& chunk = *pieces_->back().chunk;
  char* room = chunk.bytes.get() + chunk.used;
  chunk.used += count;
  size_ += static_cast<std::int64_t>(count);
  return room;
}

BytesView SharedBytes::append(BytesView bytes) {
  if (bytes.empty()) return {};
  char* room = extend(bytes.size());
  std::ranges::copy(bytes, room);
  return {room, bytes.size()};
}

void SharedBytes::truncate(std::int64_t size) {
  invariant(size >= 0 && size <= size_, "truncating cannot lengthen");
  while (!pieces_->empty() && pieces_->back().start >= size) pieces_.edit().pop_back();
  size_ = size;
}

BytesView SharedBytes::read(std::int64_t offset, std::int64_t count, Bytes& scratch) const {
  invariant(offset >= 0 && count >= 0 && count <= size_ - offset, "a read lies inside the bytes");
  if (count == 0) return {};
  scratch.clear();
  const std::int64_t end = offset + count;
  for (auto piece = std::ranges::upper_bound(*pieces_, offset, {}, &Piece::start) - 1; offset < end; ++piece) {
    const std::int64_t part_end = std::min(end, piece + 1 == pieces_->end() ? size_ : (piece + 1)->start);
    const BytesView part(piece->chunk->bytes.get() + (offset - piece->start),
                         static_cast<std::size_t>(part_end - offset));
    if (part_end - offset == count) return part;
    scratch += part;
    offset = part_end;
  }
  return scratch;
}

Bytes SharedBytes::to_bytes() const {
  Bytes scratch;
  return Bytes(read(0, size_, scratch));
}

}  // namespace regionlab
