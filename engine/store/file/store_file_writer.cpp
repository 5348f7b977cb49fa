#include "engine/store/file/store_file_writer.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/store/file/block_encoding.h"
#include "engine/store/file/hfile.h"
#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

// The shortest string above `left` and not above `right`, which is greater: "the r" for "the quick" and "the who".
Bytes midpoint(BytesView left, BytesView right) {
  const std::size_t shared = common_prefix_size(left, right);
  if (shared == left.size()) return key_after(left);
  Bytes middle(left.substr(0, shared + 1));
  middle.back() = static_cast<char>(static_cast<unsigned char>(middle.back()) + 1);
  return middle;
}

BloomKey bloom_key_of(const CellView& cell, const FileInfo& info) {
  if (info.bloom == BloomType::row_column) return {cell.row, cell.qualifier};
  return {info.bloom == BloomType::row_prefix ? cell.row.substr(0, info.bloom_prefix_length) : cell.row};
}

}  // namespace

StoreFileWriter::StoreFileWriter(const FamilyDescriptor& family, const RegionSettings& settings)
    : block_size_(static_cast<std::size_t>(std::max(family.block_size, 1))),
      info_{
          .family = family.name, .compression = family.compression, .encoding = family.encoding, .bloom = family.bloom},
      general_bloom_{.chunk = {settings.bloom_error_rate, settings.bloom_block_size}},
      family_marker_bloom_(general_bloom_) {
  if (family.bloom == BloomType::row_prefix) {
    info_.bloom_prefix_length = static_cast<std::uint32_t>(settings.bloom_prefix_length);
  }
}

void StoreFileWriter::append(const CellView& cell) {
  // A full block is closed only now, so that the cell before is always at hand.
  const CellView last = block_.empty() ? CellView() : read_key_value(block_.data() + last_cell_at_);
  const CellView* previous = block_.empty() ? nullptr : &last;
  invariant(previous == nullptr || compare_keys(last, cell) <= 0, "cells are written in order");
  note_in_info(cell);
  add_to_blooms(cell, previous);
  if (previous == nullptr || block_.size() >= block_size_) start_data_block(cell, previous);
  last_cell_at_ = block_.size();
  append_key_value(block_, cell);
}

SharedBytes StoreFileWriter::finish(const FileStamp& stamp) {
  info_.stamp = stamp;
  if (!block_.empty()) info_.last_row = row_of(block_.data() + last_cell_at_);
  finish_data_block();
  finish_bloom_chunk(general_bloom_);
  finish_bloom_chunk(family_marker_bloom_);
  append_file_end(file_, info_, {data_index_, general_bloom_.index, family_marker_bloom_.index});
  return file_;
}

void StoreFileWriter::note_in_info(const CellView& cell) {
  if (info_.cell_count++ == 0) info_.first_row = cell.row;
  info_.max_timestamp = std::max(info_.max_timestamp, cell.timestamp);
  // A marker that hides all older cells matters to every older time range.
  const bool reaches_back = cell.type == CellType::delete_column || cell.type == CellType::delete_family;
  info_.min_timestamp = std::min(info_.min_timestamp, reaches_back ? 0 : cell.timestamp);
  if (!cell.is_marker()) info_.earliest_put = std::min(info_.earliest_put, cell.timestamp);
}

void StoreFileWriter::add_to_blooms(const CellView& cell, const CellView* previous) {
  if (info_.bloom != BloomType::none) {
    const BloomKey key = bloom_key_of(cell, info_);
    if (previous == nullptr || key != bloom_key_of(*previous, info_)) add_to_bloom(general_bloom_, key);
  }
  if (cell.is_family_marker() && cell.row != last_family_marker_row_) {
    last_family_marker_row_ = cell.row;
    add_to_bloom(family_marker_bloom_, {cell.row});
  }
}

void StoreFileWriter::add_to_bloom(Bloom& bloom, BloomKey key) {
  if (bloom.chunk.empty()) {
    bloom.first_row = key.row;
    bloom.first_qualifier = key.qualifier;
  }
  bloom.chunk.add(key);
  if (bloom.chunk.full()) finish_bloom_chunk(bloom);
}

void StoreFileWriter::finish_bloom_chunk(Bloom& bloom) {
  if (bloom.chunk.empty()) return;
  const BlockHandle handle = append_block(file_, BlockType::bloom_chunk, bloom.chunk.take(), info_.compression);
  bloom.index += index_entry(first_on_column(bloom.first_row, bloom.first_qualifier), handle);
}

// A block's index key is the shortest one that divides it from the block before. That is why a region may split at a
// row that does not exist.
void StoreFileWriter::start_data_block(const CellView& cell, const CellView* previous) {
  Bytes middle;
  CellView key{.row = cell.row, .qualifier = cell.qualifier, .timestamp = cell.timestamp, .type = cell.type};
  if (previous != nullptr && previous->row != cell.row) {
    middle = midpoint(previous->row, cell.row);
    key = first_on_row(middle);
  } else if (previous != nullptr && previous->qualifier != cell.qualifier) {
    middle = midpoint(previous->qualifier, cell.qualifier);
    key = first_on_column(cell.row, middle);
  }
  finish_data_block();
  index_key_.clear();
  append_key_value(index_key_, key);
}

void StoreFileWriter::finish_data_block() {
  if (block_.empty()) return;
  if (info_.encoding != BlockEncoding::none) block_ = encode_block(block_, info_.encoding);
  const BlockHandle handle = append_block(file_, BlockType::data, block_, info_.compression);
  data_index_ += index_entry(read_key_value(index_key_.data()), handle);
  block_.clear();
}

}  // namespace regionlab::store
