// The inside of one store file: its blocks in the order of their bytes, its index, and its Bloom filter.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/store/file/hfile.h"
#include "gui/model/selection.h"
#include "gui/model/store/region_sight.h"

namespace regionlab::gui {

// Null unless the store still reads it.
const store::StoreFile* find_file(const RegionSight& sight, const SelectedFile& file);

enum class FilePart : std::uint8_t { data, bloom, index };  // the index stands with the file info and the trailer

struct BlockEntry {
  Bytes first_row;  // as the index has it, which may be shorter than any real key
  store::BlockHandle handle;
  bool is_in_half = true;  // a reference reads only some blocks
};

struct BloomSight {
  BloomType type = BloomType::none;
  std::size_t chunks = 0;
  std::int64_t bytes = 0;

  // Of the chunk that covers the row which was asked about.
  std::vector<bool> bits;  // its first
  std::int64_t bit_count = 0;
  int probes = 0;
  double share_set = 0;
  double false_positive_rate = 0;
};

class FileAnatomy {
 public:
  explicit FileAnatomy(store::StoreFile file);

  const store::StoreFile& file() const { return file_; }
  std::int64_t size_of(FilePart part) const;

  std::size_t block_count() const { return file_.hfile().index(store::IndexKind::data).size(); }
  BlockEntry block(std::size_t place) const;
  // The block in which a read of the row would begin.
  std::size_t block_for(BytesView row) const;
  // Null if the block is damaged.
  const store::SortedCells* cells_of(std::size_t place) const;
  // Whether each of these blocks is in the block cache of the region's server.
  std::vector<bool> cached(const RegionSight& sight, std::size_t first, std::size_t end) const;

  BloomSight bloom(BytesView row, std::size_t most_bits) const;
  // What a get of the row would learn of this file, before and after reading it.
  Status try_row(BytesView row) const;

 private:
  store::StoreFile file_;
  std::int64_t data_size_ = 0, bloom_size_ = 0;
};

}  // namespace regionlab::gui
