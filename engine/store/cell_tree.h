// A B+tree of cells, whose copies share their nodes until one of them writes.
#pragma once

#include <array>

#include "base/cow.h"
#include "engine/store/cell_entry.h"

namespace regionlab::store {

class CellTree {
  struct Node;

 public:
  // It stays valid while an unchanged copy of the tree lives.
  class Cursor {
   public:
    explicit Cursor(const CellTree& tree);

    // Each gives the entry that it arrives at, or null if there is none.
    const CellEntry* first();
    const CellEntry* last();
    const CellEntry* seek(KeyPrefix prefix, const CellView& key);         // the first that does not come before the key
    const CellEntry* seek_before(KeyPrefix prefix, const CellView& key);  // the last that does
    const CellEntry* next();

   private:
    struct Step {
      const Node* node;
      std::size_t slot;
    };

    void descend(KeyPrefix prefix, const CellView& key);
    const CellEntry* settle();
    const CellEntry* step_back();

    // From the root to a leaf. Nodes are at least half full, so this is deep enough for four billion cells.
    std::array<Step, 8> path_{};
    std::size_t leaf_ = 0;
  };

  CellTree();

  // Before any that it equals.
  void insert(const CellView& cell, const char* key_value);
  std::size_t size() const { return size_; }

 private:
  Cow<Node> root_;
  std::size_t size_ = 0;
};

}  // namespace regionlab::store
