// A change to one row in its final form, as it goes into the WAL and the memstores.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/cell.h"

namespace regionlab::store {

struct RowEdit {
  Bytes row;
  std::vector<Cell> cells;  // puts and markers, each with its timestamp
  std::uint64_t nonce = 0;  // 0: none

  bool operator==(const RowEdit&) const = default;
};

}  // namespace regionlab::store
