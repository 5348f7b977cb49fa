// What to read. As in HBase, a get is a scan of one row.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/model/cell.h"

namespace regionlab {

namespace store {
struct FilterSpec;
}

struct Column {
  Bytes family;
  std::optional<Bytes> qualifier;  // nothing: the whole family
};

struct TimeRange {
  Timestamp min = 0;
  Timestamp max = kLatestTimestamp;  // excluded

  bool operator==(const TimeRange&) const = default;
};

struct Scan {
  // An empty bound is open. A reversed scan starts at the higher key.
  Bytes start_row;
  Bytes stop_row;
  bool include_start = true;
  bool include_stop = false;
  bool reversed = false;

  std::vector<Column> columns;  // none: all; in any order
  TimeRange time_range;
  std::int32_t versions = 1;
  bool raw = false;  // also return markers and the cells that they hide
  std::shared_ptr<const store::FilterSpec> filter;

  // For these, 0 means no limit, or the client's setting where there is one.
  std::int64_t limit = 0;            // rows in all
  std::int64_t batch = 0;            // cells in one result
  std::int64_t caching = 0;          // results in one call
  std::int64_t max_result_size = 0;  // heap bytes in one call

  bool cache_blocks = true;
  bool explain = false;    // report what was done with each store file
  std::uint8_t label = 0;  // like Scan.setId, it only tells an observer whose read this is

  static Scan of_row(const Bytes& row) { return {.start_row = row, .stop_row = row, .include_stop = true}; }
  bool is_get() const { return include_start && include_stop && !start_row.empty() && start_row == stop_row; }
};

}  // namespace regionlab
