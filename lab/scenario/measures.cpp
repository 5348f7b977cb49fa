#include "lab/scenario/measures.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/ratio.h"
#include "lab/journal/storage_sum.h"
#include "lab/scenario/record_measures.h"
#include "lab/scenario/run.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

using Value = std::optional<double>;

Value number(std::int64_t count) { return static_cast<double>(count); }
Value ratio_if_any(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? Value(ratio(part, whole)) : std::nullopt;
}

const Metrics& metrics_of(const Query& query) { return query.observed.run.journal().metrics(); }
Window window_of(const Query& query) { return query.window.value_or(Window{}); }
Service service_of(const Query& query) { return metrics_of(query).total(window_of(query), query.scope); }

// The window, in the world's time.
std::pair<Time, Time> times_of(const Query& query) {
  const Time zero = query.observed.run.zero();
  return {zero + window_of(query).from, zero + window_of(query).to};
}

// The time that a rate is taken over: the frames of the window, or without one, while the scope's workloads ran.
Duration span_of(const Query& query) {
  const Run& run = query.observed.run;
  Window span{Duration::forever(), 0_s};
  const auto take_in = [&](Duration from, Duration to) { span = {std::min(span.from, from), std::max(span.to, to)}; };
  if (query.window) {
    metrics_of(query).for_each_frame(*query.window, [&](const Frame& frame) { take_in(frame.start, frame.end); });
    return span.to - span.from;
  }
  for (const NodeId node : run.world().nodes(Role::workload)) {
    Scope own = query.scope;
    if (own.node && role_of(own.node) == Role::workload && own.node != node) continue;
    own.node = node;
    if (metrics_of(query).total({}, own).latency.count() == 0) continue;
    const auto& workload = run.world().process<Workload>(node);
    take_in(workload.spec().during.from, run.since_zero(workload.finished_at().value_or(run.world().now())));
  }
  return span.to - span.from;
}

// Service

// A window in which nothing ended has a throughput of zero, provided that the scope has had any operation at all.
Value throughput(const Query& query) {
  const std::int64_t done = service_of(query).succeeded();
  if (done == 0 && metrics_of(query).total({}, query.scope).latency.count() == 0) return std::nullopt;
  const Duration span = span_of(query);
  return span > 0_s ? Value(static_cast<double>(done) / span.seconds()) : std::nullopt;
}

template <int Thousandths>
Value percentile(const Query& query) {
  const Histogram latency = service_of(query).latency;
  return latency.count() > 0 ? Value(latency.percentile(Thousandths / 1000.0).seconds()) : std::nullopt;
}

Value busy_clients(const Query& query) {
  Duration busy;
  metrics_of(query).for_each_frame(window_of(query), [&](const Frame& frame) {
    for (const Frame::BusyRow& row : frame.busy) {
      if (!query.scope.node || query.scope.node == row.client) busy += row.thread_time;
    }
  });
  return query.observed.run.world().nodes(Role::workload).empty() ? std::nullopt
                                                                  : ratio_if_any(busy.nanos, span_of(query).nanos);
}

Value unavailable_seconds(const Query& query) {
  const Window window = window_of(query);
  Duration total, counted_to = window.from;
  metrics_of(query).for_each_frame(window, [&](const Frame& frame) {
    std::vector<Frame::OutageRow> outages = frame.outages;
    std::ranges::stable_sort(outages, {}, &Frame::OutageRow::from);
    for (const Frame::OutageRow& outage : outages) {
      const Duration to = std::min(outage.to, window.to);
      if (query.scope.table.value_or(outage.table) != outage.table || to <= counted_to) continue;
      total += std::max(to - std::max(outage.from, counted_to), 0_s);
      counted_to = to;
    }
  });
  return total.seconds();
}

// Safety

Value lost_writes(const Query& query) {
  const Checks& checks = query.observed.checks;
  const auto [from, to] = times_of(query);
  return number(std::ranges::count_if(checks.lost_writes(), [&](std::uint32_t index) {
    const Ledger::Receipt& receipt = checks.wiretap().ledger().entries()[index].receipt;
    return is_within(receipt, query.scope, query.window ? from : Time{}, to);
  }));
}

template <ReadFault::Kind Wanted, AnswerFault OfQueries>
Value bad_reads(const Query& query) {
  const auto [from, to] = times_of(query);
  return number(count_bad_answers(query, OfQueries) +
                std::ranges::count_if(query.observed.checks.wiretap().bad_reads(), [&](const BadRead& read) {
                  return read.fault.kind == Wanted && read.time >= from && read.time < to &&
                         query.scope.includes(read.series);
                }));
}

// Keys and storage

Value largest_share(const auto& counts) {
  std::int64_t most = 0, total = 0;
  for (const auto& [key, count] : counts) {
    most = std::max(most, count);
    total += count;
  }
  return ratio_if_any(most, total);
}

const Frame* last_frame_of(const Query& query) {
  const Frame* last = nullptr;
  metrics_of(query).for_each_frame(window_of(query), [&](const Frame& frame) { last = &frame; });
  return last;
}

// As the window ends.
std::optional<Frame::StorageRow> storage_of(const Query& query) {
  const Frame* last = last_frame_of(query);
  if (last == nullptr) return std::nullopt;
  return sum_storage(*last, query.scope);
}

template <std::int64_t Frame::StorageRow::* Column>
Value stored(const Query& query) {
  return storage_of(query).and_then([](const Frame::StorageRow& sum) { return number(sum.*Column); });
}

Value largest_region_share(const Query& query) {
  return storage_of(query).and_then([](const Frame::StorageRow& sum) {
    return ratio_if_any(sum.largest_region, sum.file_bytes + sum.memstore_bytes);
  });
}

Value archived_bytes(const Query& query) {
  const Frame* last = last_frame_of(query);
  if (last == nullptr) return std::nullopt;
  std::int64_t bytes = 0;
  for (const Frame::ArchiveRow& row : last->archives) {
    if (query.scope.table.value_or(row.table) == row.table) bytes += row.bytes;
  }
  return number(bytes);
}

Value count_events(const Query& query, std::string_view kind) { return number(std::ssize(events_of(query, kind))); }

Value sum_field(const Query& query, std::string_view kind, std::string_view field) {
  std::int64_t sum = 0;
  for (const Event* event : events_of(query, kind)) {
    const auto* size = event->find<ByteSize>(field);
    sum += size != nullptr ? size->bytes : *event->find<std::int64_t>(field);
  }
  return number(sum);
}

template <auto Take>
Value of_service(const Query& query) {
  return Take(service_of(query));
}

Value ranges_per_read(const Query& query) {
  std::int64_t ranges = 0, reads = 0;
  for (const Operation operation : {Operation::get, Operation::scan}) {
    if (query.scope.operation.value_or(operation) != operation) continue;
    const Service service =
        metrics_of(query).total(window_of(query), {operation, query.scope.table, query.scope.node, query.scope.query});
    ranges += service.ranges;
    reads += service.latency.count();
  }
  return ratio_if_any(ranges, reads);
}

constexpr std::uint8_t kStorage = Measure::kTable | Measure::kNode;
constexpr std::uint8_t kWrites = kStorage | Measure::kWorkload;
constexpr std::uint8_t kAny = kWrites | Measure::kOperation;

using enum Unit;
using Storage = Frame::StorageRow;

constexpr Measure kMeasures[] = {
    {"operations", plain, kAny, of_service<[](const Service& sum) { return number(sum.latency.count()); }>},
    {"throughput", per_second, kAny, throughput, true},
    {"p50", seconds, kAny, percentile<500>},
    {"p95", seconds, kAny, percentile<950>},
    {"p99", seconds, kAny, percentile<990>},
    {"p999", seconds, kAny, percentile<999>},
    {"max_latency", seconds, kAny, percentile<1000>},
    {"rpcs", plain, kAny, of_service<[](const Service& sum) { return number(sum.rpcs); }>},
    {"failed_operations", plain, kAny, of_service<[](const Service& sum) { return number(sum.failed); }>},
    {"busy_clients", plain, Measure::kWorkload, busy_clients},
    {"client_sessions", plain, Measure::kWorkload,
     [](const Query& query) { return number(count_client_sessions(query)); }},
    {"unavailable_seconds", seconds, Measure::kTable, unavailable_seconds},

    {"lost_writes", plain, kWrites, lost_writes},
    {"lost_buffered_writes", plain, Measure::kWorkload,
     [](const Query& query) { return sum_field(query, "client_buffer_lost", "writes"); }},
    {"stale_reads", plain, kAny, bad_reads<ReadFault::Kind::stale, AnswerFault::stale>},
    {"wrong_answers", plain, kAny, bad_reads<ReadFault::Kind::wrong, AnswerFault::wrong>},
    {"expired_answers", plain, kAny,
     [](const Query& query) { return number(count_bad_answers(query, AnswerFault::expired)); }},
    {"overwritten_rows", plain, kWrites, [](const Query& query) { return number(count_collisions(query)); }},
    {"unindexed_rows", plain, Measure::kWorkload,
     [](const Query& query) { return count_unindexed_rows(query).and_then(number); }},

    {"hottest_server_share", plain, kAny & ~Measure::kNode,
     [](const Query& query) {
       return largest_share(metrics_of(query).requests_by_server(window_of(query), query.scope));
     }},
    {"hottest_region_share", plain, kAny,
     [](const Query& query) {
       return largest_share(metrics_of(query).requests_by_region(window_of(query), query.scope));
     }},
    {"largest_region_share", plain, kStorage, largest_region_share},
    {"empty_regions", plain, kStorage, stored<&Storage::empty_regions>},
    {"key_bytes", bytes, kAny,
     of_service<[](const Service& sum) { return ratio_if_any(sum.key_bytes, sum.latency.count()); }>},

    {"ranges_per_read", plain, kAny, ranges_per_read},
    {"rows_read_per_result", plain, kAny,
     of_service<[](const Service& sum) { return ratio_if_any(sum.cost.rows_read, sum.rows_returned); }>},
    {"files_per_read", plain, kAny,
     of_service<[](const Service& sum) { return ratio_if_any(sum.cost.files_read, sum.reads); }>},
    {"blocks_per_read", plain, kAny,
     of_service<[](const Service& sum) { return ratio_if_any(sum.cost.data_blocks, sum.reads); }>},
    {"bytes_returned", bytes, kAny, of_service<[](const Service& sum) { return number(sum.bytes_returned); }>},
    {"cache_hit_ratio", plain, kAny, of_service<[](const Service& sum) {
       return ratio_if_any(sum.cost.cache_hits, sum.cost.cache_hits + sum.cost.cache_misses);
     }>,
     true},

    {"flushes", plain, kStorage, [](const Query& query) { return count_events(query, "flush_finished"); }},
    {"compactions", plain, kStorage, [](const Query& query) { return count_events(query, "compaction_finished"); }},
    {"splits", plain, Measure::kTable, [](const Query& query) { return count_events(query, "split_finished"); }},
    {"regions", plain, kStorage, stored<&Storage::regions>},
    {"store_files", plain, kStorage, stored<&Storage::store_files>},
    {"wal_edits_replayed", plain, kStorage,
     [](const Query& query) { return sum_field(query, "wal_replay_finished", "edits"); }},
    {"flushed_bytes", bytes, kStorage, [](const Query& query) { return sum_field(query, "flush_finished", "size"); }},
    {"compacted_bytes", bytes, kStorage,
     [](const Query& query) { return sum_field(query, "compaction_finished", "size"); }},
    {"disk_bytes", bytes, kStorage, stored<&Storage::file_bytes>},
    {"archived_bytes", bytes, Measure::kTable, archived_bytes},
    {"memstore_bytes", bytes, kStorage, stored<&Storage::memstore_bytes>},
};

}  // namespace

std::span<const Measure> measures() { return kMeasures; }

bool is_in_scope(const Event& event, const Run& run, const Scope& scope) {
  const auto* region = event.find<RegionInfo>("region");
  const std::string* table = region != nullptr ? &region->table : event.find<std::string>("table");
  if (scope.table) {
    const std::vector<TableName>& tables = run.journal().metrics().tables();
    if (table == nullptr || *scope.table >= tables.size() || tables[*scope.table] != *table) return false;
  } else if (table != nullptr && is_system_table(*table)) {
    return false;
  }
  const auto names_node = [&](const Field& field) {
    const auto* node = std::get_if<NodeId>(&field.value);
    return node != nullptr && *node == scope.node;
  };
  return !scope.node || event.node == scope.node || std::ranges::any_of(event.fields, names_node);
}

std::vector<const Event*> events_of(const Query& query, std::string_view kind) {
  const Run& run = query.observed.run;
  const auto& events = run.journal().events();
  const auto [from, to] = times_of(query);
  std::vector<const Event*> found;
  std::size_t index = events.partition_point([&](const Event& event) { return event.time < from; });
  for (; index < events.size() && events[index].time < to; ++index) {
    if (events[index].kind == kind && is_in_scope(events[index], run, query.scope)) found.push_back(&events[index]);
  }
  return found;
}

std::int64_t count_errors(const Query& query, Exception exception) {
  std::int64_t errors = 0;
  metrics_of(query).for_each_frame(window_of(query), [&](const Frame& frame) {
    for (const Frame::ErrorRow& row : frame.errors) {
      if (row.exception == exception && (!query.scope.node || query.scope.node == row.client)) errors += row.count;
    }
  });
  return errors;
}

std::string format_measure(double value, Unit unit) {
  const bool is_small = value < 100 && value != static_cast<double>(static_cast<std::int64_t>(value));
  const auto rounded = static_cast<std::int64_t>(value * 2 + 1) / 2;
  std::string digits = is_small ? fmt::format("{:.3g}", value) : format_count(rounded);
  switch (unit) {
    case seconds: return format_duration((1_s).scaled(value));
    case bytes: return is_small ? digits + " B" : format_size(rounded);
    case per_second: return digits + "/s";
    default: return digits;
  }
}

}  // namespace regionlab
