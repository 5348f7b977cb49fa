#include "engine/store/cell_tree.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "engine/store/cell_order.h"

namespace regionlab::store {
namespace {

constexpr std::size_t kNodeSize = 32;

}  // namespace

// A leaf's entries are cells. A branch has one child more than entries, and entry i is the first cell of child i + 1.
struct CellTree::Node {
  std::size_t size = 0;
  std::vector<Cow<Node>> children;
  std::array<CellEntry, kNodeSize> entries;

  bool is_leaf() const { return children.empty(); }

  // How many entries come before the key. In a branch that is also the child to follow.
  std::size_t count_before(KeyPrefix prefix, const CellView& key) const {
    const CellEntry* found = std::partition_point(entries.data(), entries.data() + size, [&](const CellEntry& entry) {
      return comes_before(entry, prefix, key);
    });
    return static_cast<std::size_t>(found - entries.data());
  }

  void insert(std::size_t slot, const CellEntry& entry) {
    std::copy_backward(entries.data() + slot, entries.data() + size, entries.data() + size + 1);
    entries[slot] = entry;
    ++size;
  }

  // Moves the upper half of a full child into a new one beside it.
  void split_child(std::size_t slot) {
    constexpr std::size_t kHalf = kNodeSize / 2;
    Node& left = children[slot].edit();
    Cow<Node> sibling;
    Node& right = sibling.edit();
    const std::size_t first_moved = left.is_leaf() ? kHalf : kHalf + 1;
    std::copy(left.entries.begin() + first_moved, left.entries.end(), right.entries.begin());
    right.size = kNodeSize - first_moved;
    left.size = kHalf;
    if (!left.is_leaf()) {
      const auto moved = left.children.begin() + kHalf + 1;
      right.children.assign(std::make_move_iterator(moved), std::make_move_iterator(left.children.end()));
      left.children.erase(moved, left.children.end());
    }
    insert(slot, left.entries[kHalf]);
    children.insert(children.begin() + static_cast<std::ptrdiff_t>(slot) + 1, std::move(sibling));
  }
};

CellTree::CellTree() = default;

void CellTree::insert(const CellView& cell, const char* key_value) {
  if (root_->size == kNodeSize) {
    root_ = Cow<Node>(Node{.children = {root_}});
    root_.edit().split_child(0);
  }
  // Full nodes are split on the way down, so that a parent always has room for one more child.
  const KeyPrefix prefix = KeyPrefix::of(cell);
  Node* node = &root_.edit();
  while (!node->is_leaf()) {
    const std::size_t slot = node->count_before(prefix, cell);
    prefetch(&*node->children[slot], sizeof(Node));
    if (node->children[slot]->size == kNodeSize) {
      node->split_child(slot);
    } else {
      node = &node->children[slot].edit();
    }
  }
  node->insert(node->count_before(prefix, cell), {prefix, key_value});
  ++size_;
}

CellTree::Cursor::Cursor(const CellTree& tree) { path_[0].node = &*tree.root_; }

void CellTree::Cursor::descend(KeyPrefix prefix, const CellView& key) {
  for (leaf_ = 0;; ++leaf_) {
    auto& [node, slot] = path_[leaf_];
    slot = node->count_before(prefix, key);
    if (node->is_leaf()) return;
    path_[leaf_ + 1].node = &*node->children[slot];
    prefetch(path_[leaf_ + 1].node, sizeof(Node));
  }
}

// Past the end of a leaf, moves to the start of the next one.
const CellEntry* CellTree::Cursor::settle() {
  std::size_t level = leaf_;
  while (path_[level].slot >= path_[level].node->size) {
    if (level == 0) return nullptr;
    --level;
  }
  if (level < leaf_) ++path_[level].slot;
  for (; level < leaf_; ++level) path_[level + 1] = {&*path_[level].node->children[path_[level].slot], 0};
  return &path_[leaf_].node->entries[path_[leaf_].slot];
}

// A descent enters a leaf only if its first cell comes before the key, or if it is the first leaf.
const CellEntry* CellTree::Cursor::step_back() {
  auto& [leaf, slot] = path_[leaf_];
  return slot == 0 ? nullptr : &leaf->entries[--slot];
}

const CellEntry* CellTree::Cursor::first() {
  for (leaf_ = 0; !path_[leaf_].node->is_leaf(); ++leaf_) {
    path_[leaf_].slot = 0;
    path_[leaf_ + 1].node = &*path_[leaf_].node->children.front();
  }
  path_[leaf_].slot = 0;
  return settle();
}

const CellEntry* CellTree::Cursor::last() {
  for (leaf_ = 0; !path_[leaf_].node->is_leaf(); ++leaf_) {
    path_[leaf_].slot = path_[leaf_].node->size;
    path_[leaf_ + 1].node = &*path_[leaf_].node->children.back();
  }
  path_[leaf_].slot = path_[leaf_].node->size;
  return step_back();
}

const CellEntry* CellTree::Cursor::seek(KeyPrefix prefix, const CellView& key) {
  descend(prefix, key);
  return settle();
}

const CellEntry* CellTree::Cursor::seek_before(KeyPrefix prefix, const CellView& key) {
  descend(prefix, key);
  return step_back();
}

const CellEntry* CellTree::Cursor::next() {
  ++path_[leaf_].slot;
  return settle();
}

}  // namespace regionlab::store
