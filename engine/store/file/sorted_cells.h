// The KeyValues of a data block or an index, with a table in memory that finds one by binary search.
// (HBase walks through a block from its start; the simulated cost of a read does not depend on this.)
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/store/cell_view.h"

namespace regionlab::store {

class SortedCells {
 public:
  // The bytes must outlive it. Nothing, unless they are whole KeyValues.
  static std::optional<SortedCells> parse(BytesView key_values);

  std::size_t size() const { return slots_.size(); }
  const char* operator[](std::size_t index) const { return bytes_ + slots_[index].offset; }

  // How many cells come before the key.
  std::size_t count_before(const CellView& key) const;

 private:
  struct Slot {
    std::uint32_t prefix = 0;  // the first bytes of the row after those that all rows share
    std::uint32_t offset = 0;
  };

  const char* bytes_ = nullptr;
  Bytes shared_prefix_;
  std::vector<Slot> slots_;
};

}  // namespace regionlab::store
