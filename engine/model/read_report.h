// What a read cost, and on request what it did with each file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/bytes.h"

namespace regionlab {

struct ReadCost {
  std::int64_t rows_read = 0;  // including those that were filtered out
  std::int64_t cells_read = 0;
  std::int64_t files_read = 0;   // those from which a data block was asked
  std::int64_t data_blocks = 0;  // asked of the block cache
  std::int64_t bloom_blocks = 0;
  std::int64_t cache_hits = 0;  // of blocks of any kind
  std::int64_t cache_misses = 0;

  ReadCost& operator+=(const ReadCost& more) {
    rows_read += more.rows_read;
    cells_read += more.cells_read;
    files_read += more.files_read;
    data_blocks += more.data_blocks;
    bloom_blocks += more.bloom_blocks;
    cache_hits += more.cache_hits;
    cache_misses += more.cache_misses;
    return *this;
  }
};

enum class FileUse : std::uint8_t {
  read,
  read_after_bloom_maybe,
  skipped_by_time_range,
  skipped_as_expired,
  skipped_by_key_range,
  skipped_by_bloom,
  spared_by_lazy_seek,  // newer data answered before its turn came
};

struct FileVisit {
  Bytes region_start;
  Bytes family;
  std::string file;  // empty: the memstore
  FileUse use = FileUse::read;
  std::int64_t data_blocks = 0;
  std::int64_t cache_hits = 0;  // among those data blocks
  std::int64_t cells_read = 0;
};

struct ReadReport {
  ReadCost cost;
  std::vector<FileVisit> visits;  // only for Scan::explain
};

}  // namespace regionlab
