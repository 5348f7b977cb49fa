#include "engine/client/bulk_input.h"

#include <algorithm>

namespace regionlab::client {
namespace {

using store::CellView;

std::strong_ordering compare(const CellView& left, const CellView& right) {
  return left.family != right.family ? left.family <=> right.family : store::compare_keys(left, right);
}

}  // namespace

BulkInput::BulkInput(std::vector<Row> rows, Timestamp clock) : rows_(std::move(rows)) {
  for (Row& row : rows_) {
    for (Cell& cell : row.cells) {
      if (cell.timestamp == kLatestTimestamp) cell.timestamp = clock;
      cells_.push_back(CellView::of(row.key, cell));
    }
  }
  std::ranges::stable_sort(cells_,
                           [](const CellView& left, const CellView& right) { return compare(left, right) < 0; });
  const auto kept = std::unique(cells_.rbegin(), cells_.rend(),
                                [](const CellView& left, const CellView& right) { return compare(left, right) == 0; });
  cells_.erase(cells_.begin(), kept.base());
}

std::vector<BulkInput::Range> BulkInput::families() const {
  std::vector<Range> ranges;
  for (std::size_t place = 0; place < cells_.size(); ++place) {
    if (place == 0 || cells_[place].family != cells_[place - 1].family) ranges.push_back({place});
    ranges.back().end = place + 1;
  }
  return ranges;
}

std::size_t BulkInput::find_row(Range range, BytesView row) const {
  const auto part = cells().subspan(range.begin, range.end - range.begin);
  return range.begin + static_cast<std::size_t>(std::ranges::lower_bound(part, row, {}, &CellView::row) - part.begin());
}

}  // namespace regionlab::client
