#include "lab/journal/metrics.h"

#include <algorithm>
#include <array>
#include <utility>

namespace regionlab {
namespace {

template <typename... Rows>
std::int64_t memory_of(const std::vector<Rows>&... rows) {
  return static_cast<std::int64_t>(((rows.capacity() * sizeof(Rows)) + ...));
}

template <typename Key>
std::map<Key, std::int64_t> requests_by(const Metrics& metrics, Window window, const Scope& scope, auto key_of) {
  std::map<Key, std::int64_t> counts;
  metrics.for_each_frame(window, [&](const Frame& frame) {
    for (const Frame::RequestRow& row : frame.requests) {
      if (scope.includes(row.series)) counts[key_of(row)] += row.count;
    }
  });
  return counts;
}

}  // namespace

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

TableIndex Metrics::table_index(const TableName& table) {
  const auto index = static_cast<TableIndex>(std::ranges::find(tables_, table) - tables_.begin());
  if (index == tables_.size()) tables_.push_back(table);
  return index;
}

void Metrics::learn_region(const RegionInfo& region) {
  if (!regions_->contains(region.id)) regions_.edit().emplace(region.id, region);
}

void Metrics::close_frame(Frame frame) {
  frame.services.reserve(services_.size());
  for (const auto& [series, service] : services_) {
    frame.services.push_back({series, service});
    frame.worst_latency = std::max(frame.worst_latency, service.latency.worst());
    memory_ += frame.services.back().service.latency.memory();
  }
  frame.requests.reserve(requests_.size());
  for (const auto& [key, count] : requests_) frame.requests.push_back({key.second, count, key.first});
  frame.keys = keys_.take();
  memory_ += memory_of(frame.services, frame.requests, frame.errors, frame.storage, frame.archives, frame.outages,
                       frame.busy, frame.servers) +
             frame.keys.memory();
  if (!frames_.empty() && *frames_.back().placements == *frame.placements) {
    frame.placements = frames_.back().placements;
  } else {
    memory_ += memory_of(*frame.placements);
  }
  frames_.push_back(std::move(frame));
  discard_open_frame();
}

void Metrics::discard_open_frame() {
  services_.clear();
  requests_.clear();
  keys_.clear();
}

Service Metrics::total(Window window, const Scope& scope) const {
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
