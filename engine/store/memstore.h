// The sorted cells that a store holds in memory. HBase uses a skip list; this is a B+tree whose copies share their
// nodes until one of them writes, over cells packed into append-only chunks, as HBase's MSLAB packs them.
#pragma once

#include <array>
#include <cstdint>

#include "base/cow.h"
#include "base/shared_bytes.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

class MemStore {
  struct Node;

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
    struct Step {
      const Node* node;
      std::size_t slot;
    };

    void descend(const CellView& key);
    const char* settle();

    // From the root to a leaf. Nodes are at least half full, so this is deep enough for four billion cells.
    std::array<Step, 8> path_{};
    std::size_t leaf_ = 0;
  };

  MemStore();

  // Copies the cell in. Nothing is ever replaced or removed: overwrites and deletes take room too.
  void add(const CellView& cell, Timestamp now);

  bool empty() const { return data_size_ == 0; }
  std::int64_t data_size() const { return data_size_; }
  std::int64_t heap_size() const { return heap_size_; }

  // These mean nothing while it is empty.
  SequenceId min_sequence_id() const { return min_sequence_id_; }
  Timestamp first_edit_time() const { return first_edit_time_; }

 private:
  Cow<Node> root_;
  SharedBytes chunks_;
  std::int64_t data_size_ = 0;
  std::int64_t heap_size_ = 0;
  SequenceId min_sequence_id_ = kLatestSequenceId;
  Timestamp first_edit_time_ = 0;
};

}  // namespace regionlab::store
