#include "engine/store/memstore.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

constexpr std::size_t kNodeSize = 32;

// Sixteen bytes that sort as the keys that they came from, unless they are equal. Nodes hold them, so that a search
// seldom has to visit the cells themselves, which lie all over memory.
struct KeyPrefix {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  // As much as fits of: the row, a zero, the qualifier, a zero, and the timestamp turned upside down.
  static KeyPrefix of(const CellView& key) {
    constexpr std::size_t kSize = 16;
    std::array<char, kSize + 16> bytes{};
    std::size_t size = 0;
    for (const BytesView part : {key.row, key.qualifier}) {
      for (std::size_t at = 0; at < part.size() && size < kSize; ++at) {
        // Bytes 0 and 1 become 1,1 and 1,2, which leaves 0 to sort before everything.
        const bool escaped = static_cast<unsigned char>(part[at]) <= 1;
        if (escaped) bytes[size++] = 1;
        bytes[size++] = static_cast<char>(part[at] + (escaped ? 1 : 0));
      }
      ++size;
    }
    // The clock's timestamps have 41 bits, so the room is not wasted on leading zeros.
    constexpr Timestamp kNewest = (Timestamp{1} << 42) - 1;
    const auto age = static_cast<std::uint64_t>(kNewest - std::clamp<Timestamp>(key.timestamp, 0, kNewest));
    store_big_endian(bytes.data() + size, age << 22);
    return {load_big_endian<std::uint64_t>(bytes.data()), load_big_endian<std::uint64_t>(bytes.data() + 8)};
  }

  bool operator==(const KeyPrefix&) const = default;
  bool operator<(const KeyPrefix& other) const { return high != other.high ? high < other.high : low < other.low; }
};

// Asks for memory that is about to be read, so that the waits for it overlap.
void prefetch(const void* start, std::size_t size) {
  for (std::size_t line = 0; line < size; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
}

struct Entry {
  KeyPrefix prefix;
  const char* key_value = nullptr;
};

}  // namespace

// A leaf's entries are cells. A branch has one child more than entries, and entry i is the first cell of child i + 1.
struct MemStore::Node {
  std::size_t size = 0;
  std::vector<Cow<Node>> children;
  std::array<Entry, kNodeSize> entries;

  bool is_leaf() const { return children.empty(); }

  // How many entries come before the key. In a branch that is also the child to follow.
  std::size_t count_before(KeyPrefix prefix, const CellView& key) const {
    const Entry* found = std::partition_point(entries.data(), entries.data() + size, [&](const Entry& entry) {
      return entry.prefix != prefix ? entry.prefix < prefix : comes_before(entry.key_value, key);
    });
    return static_cast<std::size_t>(found - entries.data());
  }

  void insert(std::size_t slot, const Entry& entry) {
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

MemStore::MemStore() = default;

void MemStore::add(const CellView& cell, Timestamp now) {
  char* key_value = chunks_.extend(key_value_size(cell));
  write_key_value(key_value, cell);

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

  if (empty()) first_edit_time_ = now;
  data_size_ += cell.data_size();
  heap_size_ += cell_heap_size(cell.data_size());
  min_sequence_id_ = std::min(min_sequence_id_, cell.sequence_id);
}

MemStore::Cursor::Cursor(const MemStore& memstore) { path_[0].node = &*memstore.root_; }

void MemStore::Cursor::descend(const CellView& key) {
  const KeyPrefix prefix = KeyPrefix::of(key);
  for (leaf_ = 0;; ++leaf_) {
    auto& [node, slot] = path_[leaf_];
    slot = node->count_before(prefix, key);
    if (node->is_leaf()) return;
    path_[leaf_ + 1].node = &*node->children[slot];
    prefetch(path_[leaf_ + 1].node, sizeof(Node));
  }
}

// Past the end of a leaf, moves to the start of the next one.
const char* MemStore::Cursor::settle() {
  std::size_t level = leaf_;
  while (path_[level].slot >= path_[level].node->size) {
    if (level == 0) return nullptr;
    --level;
  }
  if (level < leaf_) ++path_[level].slot;
  for (; level < leaf_; ++level) path_[level + 1] = {&*path_[level].node->children[path_[level].slot], 0};
  return path_[leaf_].node->entries[path_[leaf_].slot].key_value;
}

const char* MemStore::Cursor::seek(const CellView& key) {
  descend(key);
  // A read looks at the next few cells as well.
  const auto [leaf, slot] = path_[leaf_];
  for (std::size_t ahead = slot; ahead < std::min(slot + 3, leaf->size); ++ahead) {
    prefetch(leaf->entries[ahead].key_value, 192);
  }
  return settle();
}

const char* MemStore::Cursor::seek_before(BytesView row) {
  if (row.empty()) {
    for (leaf_ = 0; !path_[leaf_].node->is_leaf(); ++leaf_) {
      path_[leaf_].slot = path_[leaf_].node->size;
      path_[leaf_ + 1].node = &*path_[leaf_].node->children.back();
    }
    path_[leaf_].slot = path_[leaf_].node->size;
  } else {
    descend(first_on_row(row));
  }
  // A descent enters a leaf only if its first cell comes before the key, or if it is the first leaf.
  auto& [leaf, slot] = path_[leaf_];
  return slot == 0 ? nullptr : leaf->entries[--slot].key_value;
}

const char* MemStore::Cursor::next() {
  ++path_[leaf_].slot;
  return settle();
}

}  // namespace regionlab::store
