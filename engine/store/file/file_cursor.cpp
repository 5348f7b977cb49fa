#include "engine/store/file/file_cursor.h"

#include <string>

#include "engine/store/block_cache.h"
#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

const HFile::Block* fetch(const StoreFile& file, IndexKind kind, std::size_t place, CacheUse use,
                          ReadContext& context) {
  const bool is_data = kind == IndexKind::data;
  const HFile::Block* block = file.hfile().load(kind, place);
  if (block == nullptr) {
    const std::string what = (is_data ? "data block " : "Bloom chunk ") + std::to_string(place);
    if (!context.damage) context.damage = {Exception::corrupt_hfile, "Problem reading " + what + " of " + file.name()};
    return nullptr;
  }
  ReadCost& cost = context.report.cost;
  ++(is_data ? cost.data_blocks : cost.bloom_blocks);
  const BlockId id{file.cache_id(), file.hfile().block_number(kind, place)};
  if (context.cache != nullptr && context.cache->touch(id)) {
    ++cost.cache_hits;
    return block;
  }
  ++cost.cache_misses;
  context.disk_reads.push_back({file.origin(), block->handle.offset, block->handle.size});
  if (context.cache != nullptr && (use.cache_data || !is_data)) {
    context.cache->insert(id, block->cached_size, use.in_memory);
  }
  return block;
}

}  // namespace

bool bloom_may_contain(const StoreFile& file, IndexKind filter, BloomKey key, CacheUse use, ReadContext& context) {
  const auto place = file.hfile().block_for(filter, first_on_column(key.row, key.qualifier));
  if (!place) return false;
  const HFile::Block* chunk = fetch(file, filter, *place, use, context);
  return chunk != nullptr && bloom_chunk_may_contain(chunk->payload, key);
}

const char* FileCursor::seek(const CellView& key, ReadContext& context) {
  if (key.row < file_.from_row()) return seek(first_on_row(file_.from_row()), context);
  if (!file_.until_row().empty() && key.row >= file_.until_row()) return nullptr;
  if (!enter_block(file_.hfile().block_for(IndexKind::data, key).value_or(0), context)) return nullptr;
  slot_ = cells_->count_before(key);
  return settle(context);
}

const char* FileCursor::seek_before(BytesView row, ReadContext& context) {
  const BytesView until = file_.until_row();
  if (!until.empty() && (row.empty() || row > until)) row = until;
  const CellView key = first_on_row(row);
  const SortedCells& index = file_.hfile().index(IndexKind::data);
  // The block that the index names may start after the key, as its index key is shortened.
  for (std::size_t blocks = row.empty() ? index.size() : index.count_before(key); blocks > 0; --blocks) {
    if (!enter_block(blocks - 1, context)) break;
    slot_ = row.empty() ? cells_->size() : cells_->count_before(key);
    if (slot_ == 0) continue;
    const char* cell = (*cells_)[--slot_];
    return row_of(cell) < file_.from_row() ? nullptr : cell;
  }
  return nullptr;
}

const char* FileCursor::next(ReadContext& context) {
  ++slot_;
  return settle(context);
}

// Past the end of a block, moves to the start of the next one.
const char* FileCursor::settle(ReadContext& context) {
  if (slot_ >= cells_->size()) {
    if (!enter_block(block_ + 1, context)) return nullptr;
    slot_ = 0;
  }
  const char* cell = (*cells_)[slot_];
  return !file_.until_row().empty() && row_of(cell) >= file_.until_row() ? nullptr : cell;
}

bool FileCursor::enter_block(std::size_t place, ReadContext& context) {
  if (cells_ != nullptr && place == block_) return true;
  if (place >= file_.hfile().index(IndexKind::data).size()) return false;
  const std::int64_t hits_before = context.report.cost.cache_hits;
  const HFile::Block* block = fetch(file_, IndexKind::data, place, use_, context);
  if (block == nullptr) return false;
  if (data_blocks_++ == 0) ++context.report.cost.files_read;
  cache_hits_ += context.report.cost.cache_hits - hits_before;
  cells_ = &block->cells;
  block_ = place;
  return true;
}

}  // namespace regionlab::store
