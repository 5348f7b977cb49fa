#include "gui/model/metrics/trends.h"

#include <algorithm>

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostColumns = 150;
constexpr std::size_t kRowsPerHistogram = 16;  // that take as long to add

Curve curve_of(Operation operation) {
  return operation == Operation::get ? Curve::gets : operation == Operation::scan ? Curve::scans : Curve::writes;
}

}  // namespace

Trends::Trends(const Metrics& metrics, Window window, NodeId server)
    : window_(window), server_(server), columns_(metrics, window, kMostColumns), values_(columns_.size()) {}

bool Trends::follow(const Metrics& metrics, std::size_t most_rows) {
  std::size_t rows = 0;
  for (const Frame* frame = nullptr; rows < most_rows && (frame = columns_.next_frame(metrics)) != nullptr;) {
    rows += 1 + kRowsPerHistogram * frame->services.size() + frame->requests.size() + frame->servers.size() +
            sums_.by_region.size();
    columns_.for_each_column(*frame, [&](std::size_t column) { add(*frame, column); });
  }
  if (rows > 0) settle();
  return rows < most_rows;
}

void Trends::add(const Frame& frame, std::size_t column) {
  if (column != sums_.column) {
    settle();
    sums_ = {.column = column};
  }
  sums_.seconds += (frame.end - frame.start).seconds();
  for (const auto& [series, service] : frame.services) {
    if (series.operation == Operation::lookup || (server_ && series.server != server_)) continue;
    sums_.counts[static_cast<std::size_t>(curve_of(series.operation))] += service.succeeded();
    sums_.service += service;
  }
  for (const Frame::ErrorRow& row : frame.errors) sums_.counts[static_cast<std::size_t>(Curve::errors)] += row.count;
  add_requests(frame);
  add_gauges(frame);
}

// A frame's rows are in order of their regions.
void Trends::add_requests(const Frame& frame) {
  auto& regions = sums_.by_region;
  const auto known = std::ssize(regions);
  for (const Frame::RequestRow& row : frame.requests) {
    sums_.requests += row.count;
    if (server_ && row.series.server != server_) continue;
    sums_.by_server.resize(std::max<std::size_t>(sums_.by_server.size(), row.series.server.number + 1));
    sums_.by_server[row.series.server.number] += row.count;
    regions.emplace_back(row.region, row.count);
  }
  std::ranges::inplace_merge(regions, regions.begin() + known, {}, &std::pair<RegionId, std::int64_t>::first);
  std::size_t kept = 0;
  for (const auto& [region, count] : regions) {
    if (kept > 0 && regions[kept - 1].first == region) {
      regions[kept - 1].second += count;
    } else {
      regions[kept++] = {region, count};
    }
  }
  regions.resize(kept);
}

void Trends::add_gauges(const Frame& frame) {
  Frame::ServerRow all;
  for (const Frame::ServerRow& row : frame.servers) {
    if (server_ && row.server != server_) continue;
    all.server = row.server;
    all.queued_calls += row.queued_calls;
    all.busy_handlers += row.busy_handlers;
    all.queued_flushes += row.queued_flushes;
    all.compactions += row.compactions;
    all.memstore_bytes += row.memstore_bytes;
    all.cache_bytes += row.cache_bytes;
    all.most_store_files = std::max(all.most_store_files, row.most_store_files);
    all.cpu_share = std::max(all.cpu_share, row.cpu_share);
    all.disk_share = std::max(all.disk_share, row.disk_share);
  }
  if (!all.server) return;
  const std::pair<Curve, double> gauges[] = {
      {Curve::queued_calls, all.queued_calls},
      {Curve::busy_handlers, all.busy_handlers},
      {Curve::queued_flushes, all.queued_flushes},
      {Curve::compactions, all.compactions},
      {Curve::most_store_files, all.most_store_files},
      {Curve::memstore, static_cast<double>(all.memstore_bytes)},
      {Curve::cache, static_cast<double>(all.cache_bytes)},
      {Curve::cpu, all.cpu_share},
      {Curve::disk, all.disk_share},
  };
  for (const auto& [curve, value] : gauges) set(curve, std::max<double>(value, at(curve, sums_.column).value_or(0)));
}

void Trends::set(Curve curve, double part, double whole) {
  if (whole > 0) values_[sums_.column][static_cast<std::size_t>(curve)] = static_cast<float>(part / whole);
}

void Trends::settle() {
  for (const Curve curve : {Curve::writes, Curve::gets, Curve::scans, Curve::errors}) {
    // A client does not say at which server an attempt failed.
    if (curve != Curve::errors || !server_)
      set(curve, static_cast<double>(sums_.counts[static_cast<std::size_t>(curve)]), sums_.seconds);
  }
  const Service& service = sums_.service;
  if (service.latency.count() > 0) {
    set(Curve::p50, service.latency.percentile(0.5).seconds());
    set(Curve::p99, service.latency.percentile(0.99).seconds());
    set(Curve::worst, service.latency.worst().seconds());
  }
  set(Curve::hit_ratio, static_cast<double>(service.cost.cache_hits),
      static_cast<double>(service.cost.cache_hits + service.cost.cache_misses));
  set(Curve::files_per_read, static_cast<double>(service.cost.files_read), static_cast<double>(service.reads));
  set(Curve::blocks_per_read, static_cast<double>(service.cost.data_blocks), static_cast<double>(service.reads));

  std::int64_t of_server = 0;
  std::int64_t of_region = 0;
  for (const std::int64_t count : sums_.by_server) of_server = std::max(of_server, count);
  for (const auto& [region, count] : sums_.by_region) of_region = std::max(of_region, count);
  set(Curve::hottest_server, static_cast<double>(of_server), static_cast<double>(sums_.requests));
  set(Curve::hottest_region, static_cast<double>(of_region), static_cast<double>(sums_.requests));
}

}  // namespace regionlab::gui
