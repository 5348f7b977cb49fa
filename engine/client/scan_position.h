// How far a scan has come. From this alone it can be opened again, in the next region or after any failure, without
// skipping or repeating a cell.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/client/location_cache.h"
#include "engine/model/scan.h"

namespace regionlab::client {

class ScanPosition {
 public:
  explicit ScanPosition(Scan scan) : scan_(std::make_shared<const Scan>(std::move(scan))) {}

  const Scan& scan() const { return *scan_; }
  bool finished() const { return finished_; }
  // Of the scan's limit, counting a row that is half delivered; 0: no limit.
  std::int64_t rows_left() const;

  // The scan that reads what is left. If a row is half delivered it starts with that row, and accept() drops the half.
  const std::shared_ptr<const Scan>& rest();
  // With rest(): how its start row picks the region.
  Side side() const;

  // Adds to `fresh` what the caller has not had yet.
  void accept(const std::vector<Row>& rows, bool last_row_continues, std::vector<Row>& fresh);
  // The region has no more for the scan.
  void leave(const RegionInfo& region);
  void finish() { finished_ = true; }

 private:
  void start_from(Bytes row, bool inclusive);
  bool is_at_limit() const { return scan_->limit != 0 && rows_begun_ == scan_->limit; }

  std::shared_ptr<const Scan> scan_;
  std::optional<Bytes> last_row_;  // if later than the start of `scan_`
  std::optional<Cell> last_cell_;  // without its value; only while more of that row may come
  bool repeating_ = false;         // that row is being read again from its start
  std::int64_t rows_begun_ = 0;
  bool finished_ = false;
};

}  // namespace regionlab::client
