#include "engine/store/file/block.h"

#include <crc32c/crc32c.h>
#include <snappy.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/varint.h"
#include "engine/store/big_endian.h"

namespace regionlab::store {
namespace {

constexpr std::size_t kMagicSize = 8;
constexpr std::size_t kHeaderSize = kMagicSize + 4;
// Deflate's best ratio. Snappy's is lower.
constexpr std::size_t kMaxExpansion = 1032;

BytesView magic_of(BlockType type) {
  static constexpr std::array<BytesView, 5> kMagics = {"DATABLK*", "BLMFBLK2", "IDXROOT2", "FILEINF2", "TRABLK\"$"};
  return kMagics[static_cast<std::size_t>(type)];
}

Bytes compress(BytesView raw, Compression compression) {
  Bytes packed;
  if (compression == Compression::snappy) {
    snappy::Compress(raw.data(), raw.size(), &packed);
    return packed;
  }
  uLongf size = compressBound(raw.size());
  packed.resize(size);
  const int status = ::compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                                reinterpret_cast<const Bytef*>(raw.data()), raw.size());
  invariant(status == Z_OK, "zlib compresses into a buffer of the size that it asked for");
  packed.resize(size);
  return packed;
}

// `raw` already has the size that the header promised.
bool decompress(BytesView packed, Compression compression, Bytes& raw) {
  if (compression == Compression::snappy) {
    std::size_t size = 0;
    return snappy::GetUncompressedLength(packed.data(), packed.size(), &size) && size == raw.size() &&
           snappy::RawUncompress(packed.data(), packed.size(), raw.data());
  }
  uLongf size = raw.size();
  const int status = uncompress(reinterpret_cast<Bytef*>(raw.data()), &size,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  return status == Z_OK && size == raw.size();
}

}  // namespace

Bytes BlockHandle::to_bytes() const {
  Bytes bytes;
  append_varint(bytes, static_cast<std::uint64_t>(offset));
  append_varint(bytes, static_cast<std::uint64_t>(size));
  return bytes;
}

std::optional<BlockHandle> BlockHandle::from_bytes(BytesView bytes) {
  const auto offset = take_varint(bytes);
  const auto size = take_varint(bytes);
  if (!offset || !size) return std::nullopt;
  return BlockHandle{static_cast<std::int64_t>(*offset), static_cast<std::int64_t>(*size)};
}

BlockHandle append_block(SharedBytes& file, BlockType type, BytesView payload, Compression compression) {
  const Bytes packed = compression == Compression::none ? Bytes() : compress(payload, compression);
  const BytesView stored = compression == Compression::none ? payload : packed;
  const BlockHandle handle{file.size(), kBlockFrameSize + std::ssize(stored)};
  char* const start = file.extend(static_cast<std::size_t>(handle.size));
  char* at = std::ranges::copy(magic_of(type), start).out;
  at = store_big_endian(at, static_cast<std::uint32_t>(payload.size()));
  at = std::ranges::copy(stored, at).out;
  store_big_endian(at, crc32c::Crc32c(start, kHeaderSize + stored.size()));
  return handle;
}

std::optional<BytesView> read_block(const SharedBytes& file, BlockHandle handle, BlockType type,
                                    Compression compression, Bytes& storage) {
  if (handle.offset < 0 || handle.size < kBlockFrameSize || handle.size > file.size() - handle.offset) {
    return std::nullopt;
  }
  BytesView block = file.read(handle.offset, handle.size, storage);
  const auto checksum = load_big_endian<std::uint32_t>(block.data() + block.size() - 4);
  block.remove_suffix(4);
  if (!block.starts_with(magic_of(type)) || crc32c::Crc32c(block.data(), block.size()) != checksum) return std::nullopt;

  const BytesView stored = block.substr(kHeaderSize);
  if (compression == Compression::none) return stored;
  const std::size_t raw_size = load_big_endian<std::uint32_t>(block.data() + kMagicSize);
  if (raw_size > stored.size() * kMaxExpansion) return std::nullopt;
  Bytes raw(raw_size, '\0');
  if (!decompress(stored, compression, raw)) return std::nullopt;
  storage = std::move(raw);
  return storage;
}

}  // namespace regionlab::store
