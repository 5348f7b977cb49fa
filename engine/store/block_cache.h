// HBase's LruBlockCache: which blocks a region server holds in memory. It keeps only their ids and sizes, as the bytes
// are in this process anyway. Eviction happens at once, where HBase wakes a thread.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/cow.h"

namespace regionlab::store {

enum class CachePriority : std::uint8_t {
  single,  // read once, so that one long scan cannot push out the rest
  multi,   // read again since it came in
  memory,  // of an IN_MEMORY family
};

struct BlockId {
  std::uint64_t file = 0;   // StoreFile::cache_id()
  std::uint32_t block = 0;  // its number within the file
};

class BlockCache {
 public:
  explicit BlockCache(std::int64_t capacity = 0) : capacity_(capacity) {}

  // Whether the block is held. A hit makes it the most recently used, and promotes it from single to multi.
  bool touch(BlockId id);
  // Adds a block that is not held, by its size after decompression.
  void insert(BlockId id, std::int64_t size, bool in_memory);
  void evict_file(std::uint64_t file);
  void set_capacity(std::int64_t capacity);

  std::int64_t size() const { return sizes_[0] + sizes_[1] + sizes_[2]; }
  std::int64_t size(CachePriority priority) const { return sizes_[static_cast<std::size_t>(priority)]; }
  std::int64_t block_count() const { return block_count_; }

 private:
  struct Entry {
    std::uint64_t last_use = 0;
    std::int32_t size = 0;
    CachePriority priority = CachePriority::single;

    bool is_held() const { return last_use != 0; }
  };
  struct File {
    std::uint64_t id = 0;
    Cow<std::vector<Entry>> blocks;
  };
  struct Victim {
    std::uint64_t last_use = 0;
    BlockId id;
  };

  Entry* find(BlockId id);
  std::int64_t& size_of(CachePriority priority) { return sizes_[static_cast<std::size_t>(priority)]; }
  void forget(const Entry& entry);
  void evict_if_full();
  void evict_oldest(CachePriority priority, std::int64_t bytes);
  std::vector<Victim> list_by_age(CachePriority priority);

  std::int64_t capacity_;
  std::vector<File> files_;  // by id
  std::array<std::int64_t, 3> sizes_{};
  // For each priority, the blocks that it had when last listed, the least recently used at the back. One that has been
  // used since is passed over, so a list serves many evictions.
  std::array<Cow<std::vector<Victim>>, 3> victims_;
  std::uint64_t uses_ = 0;
  std::int64_t block_count_ = 0;
};

}  // namespace regionlab::store
