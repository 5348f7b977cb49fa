#include "lab/diagnosis/traffic.h"

#include <absl/container/flat_hash_map.h>

#include <tuple>

namespace regionlab::diagnosis {
namespace {

constexpr double kKeysWanted = 400;
// Its multiples, less their whole parts, fall evenly, whatever period the keys have.
constexpr double kGoldenRatio = 0.6180339887498949;

using Tables = std::map<TableIndex, TableTraffic>;

void count_requests(const Interval& interval, Tables& tables) {
  absl::flat_hash_map<std::uint64_t, std::int64_t> by_region;
  for (const Frame* frame : interval.frames) {
    for (const Frame::RequestRow& row : frame->requests) {
      if (row.series.operation == Operation::lookup) continue;
      TableTraffic& table = tables[row.series.table];
      table.requests += row.count;
      const std::int64_t so_far = by_region[row.region.value] += row.count;
      if (so_far > table.hottest_requests)
        std::tie(table.hottest, table.server, table.hottest_requests) =
            std::tuple{row.region, row.series.server, so_far};
    }
  }
}

void sample_keys(const Interval& interval, Tables& tables) {
  double draw = 0;
  for (const Frame* frame : interval.frames) {
    const double weight = frame->keys.weight();
    for (std::size_t index = 0; index < frame->keys.size(); ++index) {
      const KeySample::Key key = frame->keys[index];
      const auto table = tables.find(key.table);
      draw += draw + kGoldenRatio < 1 ? kGoldenRatio : kGoldenRatio - 1;
      if (table == tables.end() || draw >= ratio(kKeysWanted * weight, table->second.requests)) continue;
      table->second.keys.push_back(key.row);
      if (!key.is_read) table->second.written_keys.push_back(key.row);
    }
  }
}

void find_top_row(TableTraffic& table) {
  for (auto first = table.keys.begin(); first != table.keys.end();) {
    const auto end = std::find_if(first, table.keys.end(), [&](BytesView key) { return key != *first; });
    const double share = ratio(end - first, table.keys.size());
    // A key that was cut short may stand for many rows.
    if (share > table.top_row_share && first->size() < KeySample::kLongestKey)
      std::tie(table.top_row, table.top_row_share) = std::tuple{*first, share};
    first = end;
  }
}

}  // namespace

std::map<TableIndex, TableTraffic> traffic_of(const Interval& interval, const Metrics& metrics) {
  Tables tables;
  count_requests(interval, tables);
  sample_keys(interval, tables);
  for (const Frame::StorageRow& row : interval.last().storage) {
    if (const auto table = tables.find(row.table); table != tables.end()) table->second.regions += row.regions;
  }
  for (auto& [index, table] : tables) {
    table.time = interval.time;
    std::ranges::sort(table.keys);
    std::ranges::sort(table.written_keys);
    find_top_row(table);
    const auto places_it = [&](const Frame* frame) {
      return std::ranges::contains(*frame->placements, table.hottest, &Frame::Placement::region);
    };
    if (std::ranges::any_of(interval.frames, places_it)) table.hottest_info = &metrics.region(table.hottest);
  }
  return tables;
}

}  // namespace regionlab::diagnosis
