// The frame around every block of a store file: what it is, compression, and a checksum.
//
//   magic (8) | size before compression (4) | payload | CRC32C of all before it (4)
//
// HBase's header is 33 bytes, and it has a checksum for each 16 KB.
#pragma once

#include <cstdint>
#include <optional>

#include "base/shared_bytes.h"
#include "engine/model/schema.h"

namespace regionlab::store {

enum class BlockType : std::uint8_t { data, bloom_chunk, index, file_info, trailer };

inline constexpr std::int64_t kBlockFrameSize = 16;

// Where a block lies in its file, frame included.
struct BlockHandle {
  std::int64_t offset = 0;
  std::int64_t size = 0;

  Bytes to_bytes() const;
  static std::optional<BlockHandle> from_bytes(BytesView bytes);

  void serialize(auto& archive) { archive(offset, size); }
};

BlockHandle append_block(SharedBytes& file, BlockType type, BytesView payload, Compression compression);

// The payload, which points into `file` or into `storage`. Nothing, if the block is damaged or of another type.
std::optional<BytesView> read_block(const SharedBytes& file, BlockHandle handle, BlockType type,
                                    Compression compression, Bytes& storage);

}  // namespace regionlab::store
