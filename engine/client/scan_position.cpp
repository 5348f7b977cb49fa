#include "engine/client/scan_position.h"

#include <algorithm>
#include <tuple>

namespace regionlab::client {
namespace {

// Within a row: family and qualifier ascending, then timestamp and type descending.
bool comes_before(const Cell& left, const Cell& right) {
  return std::tie(left.family, left.qualifier, right.timestamp, right.type) <
         std::tie(right.family, right.qualifier, left.timestamp, left.type);
}

}  // namespace

std::int64_t ScanPosition::rows_left() const {
  return scan_->limit == 0 ? 0 : scan_->limit - rows_begun_ + (last_cell_ ? 1 : 0);
}

const std::shared_ptr<const Scan>& ScanPosition::rest() {
  repeating_ = last_cell_.has_value();
  if (last_row_) start_from(*last_row_, repeating_);
  return scan_;
}

Side ScanPosition::side() const {
  return scan_->reversed && (!scan_->include_start || scan_->start_row.empty()) ? Side::before : Side::at;
}

void ScanPosition::start_from(Bytes row, bool inclusive) {
  Scan rest = *scan_;
  rest.start_row = std::move(row);
  rest.include_start = inclusive;
  scan_ = std::make_shared<const Scan>(std::move(rest));
}

void ScanPosition::accept(const std::vector<Row>& rows, bool last_row_continues, std::vector<Row>& fresh) {
  if (rows.empty()) return;
  const std::size_t had = fresh.size();
  fresh.reserve(had + rows.size());
  const Bytes* previous_key = last_row_ ? &*last_row_ : nullptr;
  for (const Row& row : rows) {
    if (previous_key == nullptr || row.key != *previous_key) {
      if (is_at_limit()) return finish();
      ++rows_begun_;
      repeating_ = false;
    }
    previous_key = &row.key;
    fresh.push_back(row);
    if (!repeating_) continue;
    std::erase_if(fresh.back().cells, [&](const Cell& cell) { return !comes_before(*last_cell_, cell); });
    if (fresh.back().cells.empty()) fresh.pop_back();
  }

  last_row_ = rows.back().key;
  if (!last_row_continues) {
    last_cell_.reset();
    repeating_ = false;
    finished_ = is_at_limit();
  } else if (fresh.size() > had) {
    const Cell& cell = fresh.back().cells.back();
    last_cell_ = Cell{cell.family, cell.qualifier, cell.timestamp, cell.type};
    repeating_ = false;
  }
}

void ScanPosition::leave(const RegionInfo& region) {
  const Bytes& border = scan_->reversed ? region.start_key : region.end_key;
  const Bytes& stop = scan_->stop_row;
  const bool stops_first = scan_->reversed ? border <= stop : border > stop || (border == stop && !scan_->include_stop);
  if (finished_ || border.empty() || (!stop.empty() && stops_first) || is_at_limit()) return finish();
  last_row_.reset();
  last_cell_.reset();
  start_from(border, !scan_->reversed);
}

}  // namespace regionlab::client
