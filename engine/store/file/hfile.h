// The inside of a store file: its blocks, and the indexes that find them.
//
// An HFile is immutable to its users. It remembers each block that it has checked and decoded, which only saves real
// time: whether a block costs the simulated server a disk read is decided by that server's BlockCache alone.
// The block index has one level, however large it grows.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/store/file/block.h"
#include "engine/store/file/sorted_cells.h"
#include "engine/store/file/store_file.h"

namespace regionlab::store {

// Each lists blocks of one kind by their first keys.
enum class IndexKind : std::uint8_t {
  data,
  general_bloom,        // rows, row prefixes or columns, as the family's BLOOMFILTER says
  family_marker_bloom,  // the rows that have family markers
};
inline constexpr std::size_t kIndexKinds = 3;

// An index is these, one after another: KeyValues whose values are block handles.
Bytes index_entry(const CellView& key, BlockHandle block);

// Writes what follows the data blocks and Bloom chunks: the indexes, in the order of IndexKind, file info and trailer.
void append_file_end(SharedBytes& file, const FileInfo& info, const std::array<BytesView, kIndexKinds>& indexes);

class HFile {
 public:
  struct Block {
    BlockHandle handle;
    std::int64_t cached_size = 0;  // decompressed but still encoded; 0 until it has been loaded
    BytesView payload;
    SortedCells cells;  // of a data block
    Bytes storage;
  };

  // Null if the end of the file is damaged.
  static std::shared_ptr<const HFile> open(SharedBytes bytes);

  const SharedBytes& bytes() const { return bytes_; }
  const FileInfo& info() const { return info_; }
  const SortedCells& index(IndexKind kind) const { return indexes_[static_cast<std::size_t>(kind)].block.cells; }

  // The place in an index of the block that would hold the key, unless the key comes before them all.
  std::optional<std::size_t> block_for(IndexKind kind, const CellView& key) const;
  // Numbers all of the file's blocks, for the cache.
  std::uint32_t block_number(IndexKind kind, std::size_t place) const;
  // Null if it is damaged.
  const Block* load(IndexKind kind, std::size_t place) const;

 private:
  struct Index {
    Block block;
    std::size_t first_number = 0;
  };

  bool read_end();
  bool load_into(Block& block, BlockType type) const;

  SharedBytes bytes_;
  FileInfo info_;
  std::array<Index, kIndexKinds> indexes_;
  mutable std::vector<Block> blocks_;
};

}  // namespace regionlab::store
