#include "engine/client/bulk_input.h"

#include <algorithm>
#include <map>
#include <utility>

namespace regionlab::client {
namespace {

using store::CellView;

// Each family's cells keep their order.
std::vector<CellView> cells_by_family(const std::vector<Row>& rows) {
  std::map<BytesView, std::size_t> places;  // at first, how many cells each has
  for (const Row& row : rows) {
    for (const Cell& cell : row.cells) ++places[cell.family];
  }
  std::size_t count = 0;
  for (auto& [family, place] : places) count += std::exchange(place, count);
  std::vector<CellView> cells(count);
  for (const Row& row : rows) {
    for (const Cell& cell : row.cells) cells[places[cell.family]++] = CellView::of(row.key, cell);
  }
  return cells;
}

bool share_row_and_family(const CellView& left, const CellView& right) {
  return left.row == right.row && left.family == right.family;
}

}  // namespace

// Rows often come sorted, and then only the few cells of each are left to sort.
BulkInput::BulkInput(std::vector<Row> rows, Timestamp clock) : rows_(std::move(rows)) {
  if (!std::ranges::is_sorted(rows_, {}, &Row::key)) std::ranges::stable_sort(rows_, {}, &Row::key);
  for (Row& row : rows_) {
    for (Cell& cell : row.cells) {
      if (cell.timestamp == kLatestTimestamp) cell.timestamp = clock;
    }
  }
  cells_ = cells_by_family(rows_);
  for (auto first = cells_.begin(); first != cells_.end();) {
    const auto end = std::find_if_not(first + 1, cells_.end(),
                                      [&](const CellView& cell) { return share_row_and_family(*first, cell); });
    std::stable_sort(first, end,
                     [](const CellView& left, const CellView& right) { return store::compare_keys(left, right) < 0; });
    first = end;
  }
  const auto kept = std::unique(cells_.rbegin(), cells_.rend(), [](const CellView& left, const CellView& right) {
    return store::compare_keys(left, right) == 0 && left.family == right.family;
  });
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
