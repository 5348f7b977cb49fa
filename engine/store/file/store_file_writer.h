// Writes one family's sorted cells as an HFile. It is a plain value, so a half-written file can be copied.
#pragma once

#include <cstdint>

#include "base/shared_bytes.h"
#include "engine/config/settings.h"
#include "engine/store/file/bloom_filter.h"
#include "engine/store/file/store_file.h"

namespace regionlab::store {

class StoreFileWriter {
 public:
  StoreFileWriter(const FamilyDescriptor& family, const RegionSettings& settings);

  // Cells must come in the order of compare_keys. They are copied.
  void append(const CellView& cell);

  // The bytes in finished blocks so far.
  std::int64_t size() const { return file_.size(); }

  // The whole file. The writer must not be used again.
  SharedBytes finish(const FileStamp& stamp);

 private:
  struct Bloom {
    BloomChunkBuilder chunk;
    Bytes first_row;  // of the chunk being built
    Bytes first_qualifier;
    Bytes index;
  };

  void note_in_info(const CellView& cell);
  void add_to_blooms(const CellView& cell, const CellView* previous);
  void add_to_bloom(Bloom& bloom, BloomKey key);
  void finish_bloom_chunk(Bloom& bloom);
  void start_data_block(const CellView& cell, const CellView* previous);
  void finish_data_block();

  std::size_t block_size_;
  FileInfo info_;
  SharedBytes file_;

  Bytes block_;                   // the cells of the data block being filled
  std::size_t last_cell_at_ = 0;  // within block_
  Bytes index_key_;               // of that block, as a KeyValue
  Bytes data_index_;

  Bloom general_bloom_;
  Bloom family_marker_bloom_;
  Bytes last_family_marker_row_;
};

}  // namespace regionlab::store
