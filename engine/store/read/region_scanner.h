// Reads a region: merges its stores row by row and applies the filter, as HBase's RegionScannerImpl does.
//
// A scanner reads the memstores and files that the region had when it opened, so flushes and compactions cannot disturb
// it. (HBase's moves on to the flushed file, with the same answers.) It hands out whole results: where HBase would send
// part of a row for the client to join up, this keeps the part until the next call.
#pragma once

#include <cstdint>
#include <expected>
#include <limits>
#include <string_view>
#include <vector>

#include "base/cow.h"
#include "engine/model/scan.h"
#include "engine/store/read_context.h"
#include "engine/store/region_stores.h"

namespace regionlab::store {

// Reads the one row of a scan for which is_get() holds. With Scan::explain it adds to `context.report.visits`.
std::expected<Row, Failure> get(const RegionStores& region, const Scan& scan, ReadContext& context);

// One call ends when any of these is reached. Each must be positive.
struct ScanLimits {
  static constexpr std::int64_t kNone = std::numeric_limits<std::int64_t>::max();

  std::int64_t results = kNone;     // rows, or with Scan::batch parts of rows
  std::int64_t rows = kNone;        // whole rows
  std::int64_t heap_size = kNone;   // of the results
  std::int64_t cells_read = kNone;  // whether returned or not; this may end a call with no result at all
};

struct ScanPage {
  std::vector<Row> results;
  std::int64_t rows = 0;  // those completed by this call
  std::int64_t heap_size = 0;
  bool ends_mid_row = false;  // with Scan::batch: the last result's row may have more cells
  bool exhausted = false;     // this region has no more for the scan
  // The filter wants no more. HBase then spares the later regions only if the call returned no result.
  bool filter_done = false;
};

class RegionScanner {
 public:
  // Fixes `context.now` and `context.read_point` for the scanner's life, and seeks to the start row. Scan::limit,
  // caching and max_result_size are the caller's to turn into ScanLimits. Fails for an unknown family, a raw scan that
  // names columns, or a damaged file.
  static std::expected<RegionScanner, Failure> open(const RegionStores& region, Scan scan, ReadContext& context);

  // After a failure the scanner is of no more use.
  std::expected<ScanPage, Failure> next(const ScanLimits& limits, ReadContext& context);

  const Scan& scan() const;
  SequenceId read_point() const;
  // Whether it reads this store file, which must then not be archived.
  bool pins(std::string_view file_name) const;
  // With Scan::explain, what it has done so far with each memstore and file.
  std::vector<FileVisit> visits() const;

 private:
  struct State;

  explicit RegionScanner(Cow<State> state) : state_(std::move(state)) {}

  Cow<State> state_;
};

}  // namespace regionlab::store
