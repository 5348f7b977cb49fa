// The sorted cells that a store holds in memory. HBase uses a skip list; this is a B+tree whose copies share their
// nodes until one of them writes, over cells packed into append-only chunks, as HBase's MSLAB packs them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/shared_bytes.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

class MemStore {
  struct Node;
  struct Branch;

 public:
  // A position among the cells. It stays valid while an unchanged copy of the memstore lives.
  class Cursor {
   public:
    explicit Cursor(const MemStore& memstore) : root_(memstore.root_.get()) {}

    // Each gives the cell that it arrives at as a KeyValue (key_value.h), or null if there is none.
    const char* seek(const CellView& key);   // the first cell at or after the key
    const char* seek_before(BytesView row);  // the last cell before the row; of all cells, if the row is empty
    const char* next();

   private:
    void descend(const CellView& key);
    const char* settle();

    const Node* root_;
    const Node* leaf_ = nullptr;
    const Node* next_subtree_ = nullptr;
    std::uint32_t slot_ = 0;
  };

  // Copies the cell in. Nothing is ever replaced or removed: overwrites and deletes take room too.
  void add(const CellView& cell, Timestamp now);

  bool empty() const { return cell_count_ == 0; }
  std::int64_t cell_count() const { return cell_count_; }
  std::int64_t data_size() const { return data_size_; }
  std::int64_t heap_size() const { return heap_size_; }

  // These mean nothing while it is empty.
  SequenceId min_sequence_id() const { return min_sequence_id_; }
  Timestamp first_edit_time() const { return first_edit_time_; }
  Timestamp min_timestamp() const { return min_timestamp_; }
  Timestamp max_timestamp() const { return max_timestamp_; }

 private:
  std::shared_ptr<Node> root_;
  SharedBytes chunks_;
  std::int64_t cell_count_ = 0;
  std::int64_t data_size_ = 0;
  std::int64_t heap_size_ = 0;
  SequenceId min_sequence_id_ = kLatestSequenceId;
  Timestamp first_edit_time_ = 0;
  Timestamp min_timestamp_ = kLatestTimestamp;
  Timestamp max_timestamp_ = -1;
};

}  // namespace regionlab::store
