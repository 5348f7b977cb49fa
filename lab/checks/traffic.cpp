#include "lab/checks/traffic.h"

#include <algorithm>

#include "engine/protocol/request_actions.h"

namespace regionlab {
namespace {

Operation operation_of(const Action& action) {
  if (!action.mutation) return Operation::get;
  if (action.mutation->needs_nonce()) return Operation::increment;
  return action.mutation->kind == MutationKind::remove ? Operation::remove : Operation::put;
}

// A named query counts its results itself, since it may throw away many of the rows that it is sent.
std::int64_t results_of(const Series& series, std::int64_t rows) { return series.query == 0 ? rows : 0; }

}  // namespace

bool count_request(const sim::Envelope& envelope, const KnownRegions& regions, Metrics& metrics) {
  bool is_data = false;
  std::optional<Series> first;
  const auto count = [&](RegionId id, Operation operation, std::uint8_t query, const Bytes* row) {
    is_data = true;
    const KnownRegion* region = regions.find(id);
    if (region == nullptr) return;
    const Series series{envelope.from.node, envelope.to, region->table, operation, query};
    metrics.count_request(series, id);
    if (row != nullptr) metrics.sample_key(series.table, operation, *row);
    if (!first) first = series;
  };
  for_each_action(envelope.message, [&](RegionId id, const Action& action) {
    count(id, operation_of(action), action.get ? action.get->label : 0, &action.row());
  });
  if (const auto* scan = envelope.message.as<ScanRequest>()) count(scan->region, Operation::scan, scan->label, nullptr);
  if (first) {
    ++metrics.service(*first).rpcs;
  } else if (is_data) {
    const TableIndex meta = metrics.table_index(TableName(kMetaTable));
    ++metrics.service({envelope.from.node, envelope.to, meta, Operation::lookup}).rpcs;
  }
  return first.has_value();
}

void count_get(Series series, const Scan& get, const Result& result, Metrics& metrics) {
  series.query = get.label;
  Service& service = metrics.service(series);
  ++service.reads;
  service.rows_returned += results_of(series, result.row.cells.empty() ? 0 : 1);
  service.bytes_returned += wire_size(result.row);
  service.cost += result.report.cost;
}

void count_scan(Series series, const RegionInfo& region, const ScanRequest& request, const ScanReply& reply,
                Metrics& metrics) {
  series.query = request.label;
  Service& service = metrics.service(series);
  service.reads += request.open ? 1 : 0;
  service.rows_returned += results_of(series, std::ssize(reply.rows));
  for (const Row& row : reply.rows) service.bytes_returned += wire_size(row);
  service.cost += reply.report.cost;
  // Only its answer tells where a scanner has got to.
  if (!reply.rows.empty()) {
    metrics.sample_key(series.table, Operation::scan, reply.rows.front().key);
  } else if (request.open) {
    metrics.sample_key(series.table, Operation::scan, std::max(request.open->start_row, region.start_key));
  }
}

}  // namespace regionlab
