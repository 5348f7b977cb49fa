#include "engine/server/scan_calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace regionlab::server {
namespace {

constexpr std::int64_t kCellsPerStep = 2048;

// Between a slot and the id that clients see, in either direction. A scanner of the server's previous life must not be
// taken for one of this life.
std::uint64_t disguise(std::uint64_t id, const ServerState& server) {
  return id ^ (static_cast<std::uint64_t>(server.name.start_code) << 40 | std::uint64_t{1} << 63);
}

std::int64_t limit_or_none(std::int64_t limit) { return limit > 0 ? limit : store::ScanLimits::kNone; }

std::expected<SlotId, Failure> open_scanner(ServerState& server, const Region& region, const Scan& scan,
                                            store::ReadContext& reading) {
  auto scanner = store::RegionScanner::open(region.stores, scan, reading);
  if (!scanner) return std::unexpected(scanner.error());
  return server.scanners.add({region.id(), *std::move(scanner)});
}

std::expected<SlotId, Failure> resume_scanner(ServerState& server, const ScanRequest& request) {
  const SlotId id = disguise(request.scanner, server);
  const OpenScanner* open = server.scanners.find(id);
  if (open == nullptr) {
    return std::unexpected(Failure{Exception::unknown_scanner,
                                   "Unknown scanner: its lease has expired, or its region has moved or closed"});
  }
  if (open->next_call != request.call_number) {
    return std::unexpected(Failure{Exception::out_of_order_scanner_next,
                                   fmt::format("Expected nextCallSeq: {} But the nextCallSeq got from client: {}",
                                               open->next_call, request.call_number)});
  }
  return id;
}

}  // namespace

bool ScanCalls::receive(Context& context, ServerState& server, const Message& message) {
  return message.visit<StepPaid, CloseScanner>([&](const auto& own) { on(context, server, own); });
}

void ScanCalls::begin(Context& context, ServerState& server, const Handler& handler, const ScanRequest& request) {
  const Duration allowed = std::min(context.settings().client.scanner_timeout, handler.caller.deadline - context.now());
  const SlotId id = calls_.add({.handler = handler,
                                .region = request.region,
                                .left = {limit_or_none(request.max_results), limit_or_none(request.rows_left),
                                         limit_or_none(request.max_result_size), kCellsPerStep},
                                .heartbeat_at = context.now() + allowed / 2});
  const auto region = server.serving(context, request.region);
  if (!region) return fail(context, server, id, region.error());

  store::ReadContext reading{context.clock(), (*region)->mvcc.read_point(), &server.block_cache};
  const auto scanner =
      request.open ? open_scanner(server, **region, *request.open, reading) : resume_scanner(server, request);
  if (!scanner) return fail(context, server, id, scanner.error());
  calls_.find(id)->scanner = *scanner;
  OpenScanner& open = *server.scanners.find(*scanner);
  open.next_call = request.call_number + 1;
  open.lease_until = Time::forever();
  step(context, server, id, reading, context.costs().rpc);
}

void ScanCalls::step(Context& context, ServerState& server, SlotId id, store::ReadContext& reading, Duration work) {
  Call& call = *calls_.find(id);
  auto page = server.scanners.find(call.scanner)->scanner.next(call.left, reading);
  if (!page) return fail(context, server, id, page.error());

  server.regions.edit(call.region)->requests.reads += page->rows;
  call.left.results -= std::ssize(page->results);
  call.left.rows -= page->rows;
  call.left.heap_size -= page->heap_size;
  call.finished = page->exhausted || call.left.rows <= 0;
  call.enough = call.finished || call.left.results <= 0 || call.left.heap_size <= 0;

  ScanReply& reply = call.reply;
  if (!page->results.empty() || page->rows > 0) reply.last_row_continues = page->ends_mid_row;
  if (reply.rows.empty()) {
    reply.rows = std::move(page->results);
  } else {
    std::ranges::move(page->results, std::back_inserter(reply.rows));
  }
  reply.filter_ended_scan = page->filter_done && reply.rows.empty();
  reply.report.cost += reading.report.cost;
  server.fetcher.fetch(context, work + processor_time(reading.report.cost, context.costs()), reading.disk_reads,
                       StepPaid{id});
}

void ScanCalls::on(Context& context, ServerState& server, const StepPaid& paid) {
  if (const auto failure = context.failure()) return fail(context, server, paid.call, *failure);
  Call& call = *calls_.find(paid.call);
  OpenScanner* open = server.scanners.find(call.scanner);
  if (open == nullptr)
    return fail(context, server, paid.call, {Exception::not_serving_region, "The region has closed"});
  if (!call.enough && context.now() < call.heartbeat_at) {
    store::ReadContext reading{.now = context.clock(), .cache = &server.block_cache};
    return step(context, server, paid.call, reading, {});
  }

  if (call.finished) {
    if (open->scanner.scan().explain) call.reply.report.visits = open->scanner.visits();
    server.scanners.erase(call.scanner);
  } else {
    call.reply.scanner = disguise(call.scanner, server);
    open->lease_until = context.now() + context.settings().client.scanner_timeout;
  }
  std::int64_t bytes = kSmallMessage;
  for (const Row& row : call.reply.rows) bytes += wire_size(row);
  server.pool(call.handler.for_meta).finish(context, call.handler, std::move(call.reply), bytes);
  calls_.erase(paid.call);
}

void ScanCalls::fail(Context& context, ServerState& server, SlotId id, const Failure& failure) {
  const Call call = calls_.take(id);
  if (server.scanners.find(call.scanner) != nullptr) server.scanners.erase(call.scanner);
  server.pool(call.handler.for_meta).finish(context, call.handler, failure, kSmallMessage);
}

void ScanCalls::on(Context&, ServerState& server, const CloseScanner& close) {
  const SlotId id = disguise(close.scanner, server);
  if (server.scanners.find(id) != nullptr) server.scanners.erase(id);
}

void ScanCalls::expire_leases(Context& context, ServerState& server) {
  for (const SlotId id : server.scanners.ids()) {
    const OpenScanner& open = *server.scanners.find(id);
    if (open.lease_until > context.now()) continue;
    context.set_cause(0);
    context.record("scanner_expired", {{"region", server.regions.find(open.region)->info()},
                                       {"lease", context.settings().client.scanner_timeout}});
    server.scanners.erase(id);
  }
}

}  // namespace regionlab::server
