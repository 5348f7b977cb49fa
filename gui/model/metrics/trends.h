// The lines of the metrics view's charts: a run's frames, summed into columns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"
#include "lab/diagnosis/time_columns.h"

namespace regionlab::gui {

enum class Curve : std::uint8_t {
  writes,  // a second
  gets,
  scans,
  errors,
  p50,  // in seconds
  p99,
  worst,
  hit_ratio,
  files_per_read,
  blocks_per_read,
  hottest_server,
  hottest_region,
  // Gauges. A column has the highest of its frames.
  queued_calls,
  busy_handlers,
  queued_flushes,
  compactions,
  most_store_files,
  memstore,
  cache,
  cpu,
  disk,
};
inline constexpr std::size_t kCurves = 21;

class Trends {
 public:
  // Of one server, or with none, of the cluster.
  Trends(const Metrics& metrics, Window window, NodeId server);
  // Takes in frames that it has not seen, of the same history. False if it stopped short after `most_rows` of theirs.
  bool follow(const Metrics& metrics, std::size_t most_rows = SIZE_MAX);

  bool is_of(Window window, NodeId server) const {
    return window.from == window_.from && window.to == window_.to && server == server_;
  }
  const TimeColumns& columns() const { return columns_; }
  // Nothing where there are no samples.
  std::optional<float> at(Curve curve, std::size_t column) const {
    return values_[column][static_cast<std::size_t>(curve)];
  }

 private:
  using Values = std::array<std::optional<float>, kCurves>;
  // Of the column that is being filled.
  struct Sums {
    std::size_t column = 0;
    double seconds = 0;
    std::array<std::int64_t, 4> counts{};  // by Curve, up to errors
    Service service;
    std::int64_t requests = 0;
    std::vector<std::int64_t> by_server;
    std::vector<std::pair<RegionId, std::int64_t>> by_region;  // sorted
  };

  void add(const Frame& frame, std::size_t column);
  void add_requests(const Frame& frame);
  void add_gauges(const Frame& frame);
  void set(Curve curve, double part, double whole = 1);
  void settle();

  Window window_;
  NodeId server_;
  TimeColumns columns_;
  std::vector<Values> values_;
  Sums sums_;
};

}  // namespace regionlab::gui
