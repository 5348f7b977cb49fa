// A position in a store file, and the only way to its blocks: it asks the block cache for each, and accounts for it.
// For a reference it keeps within the half.
#pragma once

#include <cstdint>

#include "engine/store/file/bloom_filter.h"
#include "engine/store/file/hfile.h"
#include "engine/store/read_context.h"

namespace regionlab::store {

// Bloom chunks are cached whatever this says.
struct CacheUse {
  bool cache_data = false;
  bool in_memory = false;
};

// False only if the filter proves that the key is absent.
bool bloom_may_contain(const StoreFile& file, IndexKind filter, BloomKey key, CacheUse use, ReadContext& context);

class FileCursor {
 public:
  explicit FileCursor(StoreFile file, CacheUse use = {}) : file_(std::move(file)), use_(use) {}

  // As those of MemStore::Cursor. A damaged block gives null, and sets `context.damage`.
  const char* seek(const CellView& key, ReadContext& context);
  const char* seek_before(BytesView row, ReadContext& context);
  const char* next(ReadContext& context);

  const StoreFile& file() const { return file_; }
  CacheUse cache_use() const { return use_; }
  std::int64_t data_blocks() const { return data_blocks_; }
  std::int64_t cache_hits() const { return cache_hits_; }

 private:
  bool enter_block(std::size_t place, ReadContext& context);
  const char* settle(ReadContext& context);

  StoreFile file_;
  CacheUse use_;
  const SortedCells* cells_ = nullptr;
  std::size_t block_ = 0;
  std::size_t slot_ = 0;
  std::int64_t data_blocks_ = 0;
  std::int64_t cache_hits_ = 0;
};

}  // namespace regionlab::store
