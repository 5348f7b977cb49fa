#include "lab/journal/metrics.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/errors.h"

namespace regionlab {
namespace {

template <typename... Rows>
std::int64_t memory_of(const std::vector<Rows>&... rows) {
  return static_cast<std::int64_t>(((rows.capacity() * sizeof(Rows)) + ...));
}

// As keys of hash tables, and in the order of the things themselves.
std::uint32_t packed(NodeId node) { return std::uint32_t{node.group} << 16U | node.number; }
std::uint64_t packed(RegionId region) { return region.value; }

using PackedSeries = std::pair<std::uint64_t, std::uint32_t>;
PackedSeries packed(const Series& series) {
  return {std::uint64_t{packed(series.client)} << 32U | packed(series.server),
          std::uint32_t{series.table} << 16U | static_cast<std::uint32_t>(series.operation) << 8U | series.query};
}

template <typename Key>
std::map<Key, std::int64_t> requests_by(const Metrics& metrics, Window window, const Scope& scope, auto key_of) {
  absl::flat_hash_map<std::uint64_t, std::pair<Key, std::int64_t>> counts;
  metrics.for_each_frame(window, [&](const Frame& frame) {
    for (const Frame::RequestRow& row : frame.requests) {
      if (!scope.includes(row.series)) continue;
      counts.try_emplace(packed(key_of(row)), key_of(row), 0).first->second.second += row.count;
    }
  });
  std::map<Key, std::int64_t> sorted;
  for (const auto& [key, count] : counts) sorted.insert(count);
  return sorted;
}

// Rows in the order in which they came, each found by a key.
template <typename Key, typename Row>
class Tally {
 public:
  Row& row(const Key& key, const auto& make) {
    const auto [place, is_new] = places_.try_emplace(key, static_cast<std::uint32_t>(rows_.size()));
    return is_new ? rows_.emplace_back(make()) : rows_[place->second];
  }

  // Hands them over in the order of their keys. The room stays, for the next frame.
  std::vector<Row> take() {
    std::vector<std::pair<Key, std::uint32_t>> order(places_.begin(), places_.end());
    std::ranges::sort(order);
    std::vector<Row> sorted;
    sorted.reserve(order.size());
    for (const auto& [key, place] : order) sorted.push_back(std::move(rows_[place]));
    places_.erase(places_.begin(), places_.end());
    rows_.clear();
    return sorted;
  }

 private:
  absl::flat_hash_map<Key, std::uint32_t> places_;
  std::vector<Row> rows_;
};

}  // namespace

struct Metrics::Counts {
  Tally<PackedSeries, Frame::ServiceRow> services;
  Tally<std::pair<std::uint64_t, PackedSeries>, Frame::RequestRow> requests;
  Service in_closed_frames;  // which most metrics of a verdict ask for
};

std::span<const std::string_view> operation_names() {
  static constexpr std::array<std::string_view, 6> kNames{"put", "get", "scan", "increment", "delete", "lookup"};
  return kNames;
}

Service& Service::operator+=(const Service& more) {
  latency += more.latency;
  failed += more.failed;
  key_bytes += more.key_bytes;
  ranges += more.ranges;
  rpcs += more.rpcs;
  reads += more.reads;
  rows_returned += more.rows_returned;
  bytes_returned += more.bytes_returned;
  cost += more.cost;
  return *this;
}

Metrics::Metrics() = default;

TableIndex Metrics::table_index(const TableName& table) {
  const auto index = static_cast<TableIndex>(std::ranges::find(tables_, table) - tables_.begin());
  if (index == tables_.size()) tables_.push_back(table);
  return index;
}

Service& Metrics::service(const Series& series) {
  return counts_.edit().services.row(packed(series), [&] { return Frame::ServiceRow{series}; }).service;
}

void Metrics::count_request(const Series& series, RegionId region) {
  const auto new_row = [&] { return Frame::RequestRow{series, 0, region}; };
  ++counts_.edit().requests.row({packed(region), packed(series)}, new_row).count;
}

void Metrics::learn_region(const RegionInfo& region) {
  if (!regions_.contains(region.id)) regions_.put(region.id, std::make_shared<const RegionInfo>(region));
}

const RegionInfo& Metrics::region(RegionId id) const {
  const auto found = regions_.find(id);
  invariant(found != regions_.end(), "the metrics know every region that they have placed");
  return *found->second;
}

void Metrics::close_frame(Frame frame) {
  Counts& counts = counts_.edit();
  frame.services = counts.services.take();
  for (const Frame::ServiceRow& row : frame.services) {
    frame.worst_latency = std::max(frame.worst_latency, row.service.latency.worst());
    memory_ += row.service.latency.memory();
    counts.in_closed_frames += row.service;
  }
  frame.requests = counts.requests.take();
  frame.keys = keys_.take();
  memory_ += memory_of(frame.services, frame.requests, frame.errors, frame.storage, frame.archives, frame.outages,
                       frame.busy, frame.servers) +
             frame.keys.memory();
  if (frames_.empty() || frames_.back().placements != frame.placements) memory_ += memory_of(*frame.placements);
  frames_.push_back(std::move(frame));
}

void Metrics::discard_open_frame() {
  counts_.edit().services = {};
  counts_.edit().requests = {};
  keys_.clear();
}

Service Metrics::total(Window window, const Scope& scope) const {
  const bool is_whole_run = window.from == Duration{} && window.to == Duration::forever();
  if (is_whole_run && scope == Scope{}) return counts_->in_closed_frames;
  Service sum;
  for_each_frame(window, [&](const Frame& frame) {
    for (const Frame::ServiceRow& row : frame.services) {
      if (scope.includes(row.series)) sum += row.service;
    }
  });
  return sum;
}

std::map<NodeId, std::int64_t> Metrics::requests_by_server(Window window, const Scope& scope) const {
  return requests_by<NodeId>(*this, window, scope, [](const Frame::RequestRow& row) { return row.series.server; });
}

std::map<RegionId, std::int64_t> Metrics::requests_by_region(Window window, const Scope& scope) const {
  return requests_by<RegionId>(*this, window, scope, [](const Frame::RequestRow& row) { return row.region; });
}

}  // namespace regionlab
