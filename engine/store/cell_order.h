// Searching among index entries. A cell is visited only when the prefixes cannot tell.
#pragma once

#include "engine/store/cell_entry.h"
#include "engine/store/key_value.h"

namespace regionlab::store {

inline bool comes_before(const CellEntry& entry, KeyPrefix prefix, const CellView& key) {
  return entry.prefix != prefix ? entry.prefix < prefix : comes_before(entry.key_value, key);
}

inline bool comes_before(const CellEntry& left, const CellEntry& right) {
  return left.prefix != right.prefix ? left.prefix < right.prefix
                                     : comes_before(left.key_value, read_key_value(right.key_value));
}

// Asks for memory that is about to be read, so that the waits for it overlap.
inline void prefetch(const void* start, std::size_t size) {
  for (std::size_t line = 0; line < size; line += 64) __builtin_prefetch(static_cast<const char*>(start) + line);
}

}  // namespace regionlab::store
