// Merges a store's sources into one sorted run. Reversed, the rows descend but each row's cells still ascend.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/store/read/source.h"

namespace regionlab::store {

class KeyValueHeap {
 public:
  KeyValueHeap() = default;
  // The sources are already positioned, and are listed oldest first: of two equal cells the newer source's wins.
  KeyValueHeap(std::vector<Source> sources, bool reversed, ReadContext& context);

  // The source with the first cell, or null. Its seek is never a deferred one.
  const Source* top() const { return heap_.empty() ? nullptr : &sources_[heap_.front()]; }
  void count_cell_read() { sources_[heap_.front()].count_cell_read(); }

  void next(ReadContext& context);
  // To a key that lies beyond the first cell, in the heap's direction. A lazy seek needs a key whose bytes last.
  void seek(const CellView& key, bool lazy, ReadContext& context);
  void seek_past_row(BytesView row, ReadContext& context);
  void close() { heap_.clear(); }

  std::span<const Source> sources() const { return sources_; }

 private:
  std::strong_ordering compare(const CellView& left, const CellView& right) const;
  bool goes_first(std::uint32_t left, std::uint32_t right) const;
  void keep_to_row(Source& source, BytesView row, ReadContext& context) const;
  // As in a store that has not flushed yet, or has just been compacted.
  bool has_nothing_to_merge() const { return heap_.size() == 1 && !reversed_; }
  void drop_top_if_ended();
  void sift_top_down();
  void make_top_real(ReadContext& context);

  std::vector<Source> sources_;
  std::vector<std::uint32_t> heap_;  // a binary heap of the sources that have cells left
  bool reversed_ = false;
};

}  // namespace regionlab::store
