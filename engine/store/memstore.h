// The sorted cells that a store holds in memory, packed into append-only chunks as HBase's MSLAB packs them. Where
// HBase has a skip list, recent cells are indexed by a tree, which is flattened into a sorted array from time to time.
// Copies share the array whole, so that a checkpoint of a large memstore pins little more than its small tree.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/cow.h"
#include "base/shared_bytes.h"
#include "engine/store/cell_tree.h"

namespace regionlab::store {

class MemStore {
 public:
  // A position among the cells. It stays valid while an unchanged copy of the memstore lives.
  class Cursor {
   public:
    explicit Cursor(const MemStore& memstore);

    // Each gives the cell that it arrives at as a KeyValue (key_value.h), or null if there is none.
    const char* seek(const CellView& key);   // the first cell that does not come before the key
    const char* seek_before(BytesView row);  // the last cell before the row; the very last, if the row is empty
    const char* next();

   private:
    void seek_in_array(KeyPrefix prefix, const CellView& key);
    bool seek_nearby(KeyPrefix prefix, const CellView& key);
    const char* settle();

    CellTree::Cursor tree_;
    std::span<const CellEntry> flat_;
    const CellEntry* in_tree_ = nullptr;
    std::size_t in_array_ = 0;
    bool is_in_array_ = false;  // which of those two it is at
  };

  // Copies the cell in. Nothing is ever replaced or removed: overwrites and deletes take room too.
  void add(const CellView& cell, Timestamp now);

  bool empty() const { return data_size_ == 0; }
  std::int64_t data_size() const { return data_size_; }
  std::int64_t heap_size() const { return heap_size_; }

  // These mean nothing while it is empty.
  SequenceId min_sequence_id() const { return min_sequence_id_; }
  Timestamp first_edit_time() const { return first_edit_time_; }

 private:
  void flatten();

  CellTree recent_;
  Cow<std::vector<CellEntry>> flat_;
  SharedBytes chunks_;
  std::int64_t data_size_ = 0;
  std::int64_t heap_size_ = 0;
  SequenceId min_sequence_id_ = kLatestSequenceId;
  Timestamp first_edit_time_ = 0;
};

}  // namespace regionlab::store
