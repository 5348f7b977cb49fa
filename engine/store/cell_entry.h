// What a memstore's index holds for each cell.
#pragma once

#include <cstdint>

#include "engine/store/cell_view.h"

namespace regionlab::store {

// Sixteen bytes that sort as the keys that they came from, unless they are equal. An index holds them, so that a search
// seldom has to visit the cells themselves, which lie all over memory.
struct KeyPrefix {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  // As much as fits of: the row, a zero, the qualifier, a zero, and the timestamp turned upside down.
  static KeyPrefix of(const CellView& key);

  bool operator==(const KeyPrefix&) const = default;
  bool operator<(const KeyPrefix& other) const { return high != other.high ? high < other.high : low < other.low; }
};

struct CellEntry {
  KeyPrefix prefix;
  const char* key_value = nullptr;  // see key_value.h
};

}  // namespace regionlab::store
