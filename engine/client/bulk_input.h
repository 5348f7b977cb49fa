// The cells of a bulk load, sorted as store files need them. In HBase a MapReduce job does this.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/store/cell_view.h"

namespace regionlab::client {

class BulkInput {
 public:
  // Some of one family's cells, by their places in cells().
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // Cells without a timestamp get `clock`. Of several with the same key, the last one given stays.
  BulkInput(std::vector<Row> rows, Timestamp clock);
  BulkInput(const BulkInput&) = delete;  // the views point into the rows
  BulkInput& operator=(const BulkInput&) = delete;

  // By family, then in the order of compare_keys.
  std::span<const store::CellView> cells() const { return cells_; }
  std::vector<Range> families() const;
  // The place of the first cell at or after the row, or the range's end.
  std::size_t find_row(Range range, BytesView row) const;

 private:
  std::vector<Row> rows_;
  std::vector<store::CellView> cells_;
};

}  // namespace regionlab::client
