#include "engine/store/memstore.h"

#include <algorithm>

#include "engine/store/cell_order.h"

namespace regionlab::store {
namespace {

// The tree is flattened when it has this many cells, and an eighth as many as the array. So each entry is copied about
// nine times in all.
constexpr std::size_t kFewestToFlatten = 512;
constexpr std::size_t kArrayToTree = 8;
constexpr std::size_t kNearby = 24;  // cells
constexpr std::size_t kUsualCellSize = 192;

// A read that arrives at a cell looks at the next one as well.
void prefetch_cells(std::span<const CellEntry> entries, std::size_t first) {
  for (std::size_t at = first; at < std::min(first + 2, entries.size()); ++at) {
    prefetch(entries[at].key_value, kUsualCellSize);
  }
}

// A guess from the prefixes alone, of where a scan will seek next.
std::size_t next_row_of(std::span<const CellEntry> entries, std::size_t at) {
  const std::size_t end = std::min(at + kNearby, entries.size());
  std::size_t next = at;
  while (next < end && entries[next].prefix.high == entries[at].prefix.high) ++next;
  return next;
}

}  // namespace

void MemStore::add(const CellView& cell, Timestamp now) {
  char* key_value = chunks_.extend(key_value_size(cell));
  write_key_value(key_value, cell);
  recent_.insert(cell, key_value);
  if (recent_.size() >= std::max(kFewestToFlatten, flat_->size() / kArrayToTree)) flatten();

  if (empty()) first_edit_time_ = now;
  data_size_ += cell.data_size();
  heap_size_ += cell_heap_size(cell.data_size());
  min_sequence_id_ = std::min(min_sequence_id_, cell.sequence_id);
}

void MemStore::flatten() {
  std::vector<CellEntry> merged;
  merged.reserve(flat_->size() + recent_.size());
  auto older = flat_->begin();
  CellTree::Cursor cursor(recent_);
  for (const CellEntry* entry = cursor.first(); entry != nullptr; entry = cursor.next()) {
    while (older != flat_->end() && comes_before(*older, *entry)) merged.push_back(*older++);
    merged.push_back(*entry);
  }
  merged.insert(merged.end(), older, flat_->end());
  flat_ = Cow(std::move(merged));
  recent_ = {};
}

MemStore::Cursor::Cursor(const MemStore& memstore) : tree_(memstore.recent_), flat_(*memstore.flat_) {}

// A binary search that asks for both of the entries that it may need next, since most are not in the processor's cache.
void MemStore::Cursor::seek_in_array(KeyPrefix prefix, const CellView& key) {
  in_array_ = 0;
  for (std::size_t left = flat_.size(); left > 0;) {
    const std::size_t half = left / 2;
    prefetch(&flat_[in_array_ + half / 2], 1);
    prefetch(&flat_[in_array_ + half + half / 2], 1);
    in_array_ += comes_before(flat_[in_array_ + half], prefix, key) ? left - half : 0;
    left = half;
  }
}

// Most seeks of a scan go only a few cells on, to the next column or row. False if this one does not.
bool MemStore::Cursor::seek_nearby(KeyPrefix prefix, const CellView& key) {
  const CellEntry* current = is_in_array_ ? &flat_[in_array_] : in_tree_;
  if (current == nullptr || !comes_before(*current, prefix, key)) return false;
  if (in_array_ + kNearby < flat_.size() && comes_before(flat_[in_array_ + kNearby], prefix, key)) return false;
  while (in_array_ < flat_.size() && comes_before(flat_[in_array_], prefix, key)) ++in_array_;
  for (std::size_t steps = kNearby; in_tree_ != nullptr && comes_before(*in_tree_, prefix, key);
       in_tree_ = tree_.next()) {
    if (--steps == 0) return false;
  }
  return true;
}

// Of two equal cells, the one that was added later comes first.
const char* MemStore::Cursor::settle() {
  is_in_array_ = in_array_ < flat_.size() && (in_tree_ == nullptr || comes_before(flat_[in_array_], *in_tree_));
  if (is_in_array_) return flat_[in_array_].key_value;
  return in_tree_ != nullptr ? in_tree_->key_value : nullptr;
}

const char* MemStore::Cursor::seek(const CellView& key) {
  const KeyPrefix prefix = KeyPrefix::of(key);
  if (seek_nearby(prefix, key)) {
    prefetch_cells(flat_, next_row_of(flat_, in_array_));
  } else {
    in_tree_ = tree_.seek(prefix, key);
    seek_in_array(prefix, key);
  }
  prefetch_cells(flat_, in_array_);
  if (in_tree_ != nullptr) prefetch(in_tree_->key_value, kUsualCellSize);
  return settle();
}

const char* MemStore::Cursor::seek_before(BytesView row) {
  const CellView key = first_on_row(row);
  const KeyPrefix prefix = KeyPrefix::of(key);
  in_tree_ = row.empty() ? tree_.last() : tree_.seek_before(prefix, key);
  in_array_ = flat_.size();
  if (!row.empty()) seek_in_array(prefix, key);
  if (in_array_ > 0 && (in_tree_ == nullptr || !comes_before(flat_[in_array_ - 1], *in_tree_))) {
    --in_array_;
    in_tree_ = row.empty() ? nullptr : tree_.seek(prefix, key);
  } else if (in_tree_ == nullptr) {
    is_in_array_ = false;
    return nullptr;
  }
  return settle();
}

const char* MemStore::Cursor::next() {
  if (is_in_array_) {
    ++in_array_;
  } else {
    in_tree_ = tree_.next();
  }
  return settle();
}

}  // namespace regionlab::store
