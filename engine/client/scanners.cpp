#include "engine/client/scanners.h"

namespace regionlab::client {

bool Scanners::receive(Context& context, Route route, const Message& message) {
  return message.visit<Opened, Continued, SleepEnded>([&](const auto& own) {
    // If it was closed meanwhile, whatever it left open on a server waits for its lease to end.
    if (scanners_.find(own.scanner) != nullptr) on(context, route, own);
  });
}

void Scanners::next(Context& context, Route route, SlotId id, Message then) {
  Scanner* scanner = scanners_.find(id);
  if (scanner == nullptr) return context.complete(std::move(then), ScanPage{.finished = true});
  scanner->then = std::move(then);
  scanner->attempts = {context.now()};
  scanner->lease_was_lost = false;
  fetch(context, route, id);
}

void Scanners::close(Context& context, SlotId id) {
  if (scanners_.find(id) != nullptr) finish(context, id, ScanPage{.finished = true});
}

void Scanners::finish(Context& context, SlotId id, Message answer) {
  Scanner& scanner = *scanners_.find(id);
  if (scanner.remote != 0) context.send(scanner.location.server, CloseScanner{scanner.remote});
  if (!scanner.then.empty()) context.complete(std::move(scanner.then), std::move(answer));
  scanners_.erase(id);
}

void Scanners::fetch(Context& context, Route route, SlotId id) {
  Scanner& scanner = *scanners_.find(id);
  const ClientSettings& settings = route.connection.settings(context);
  const Scan& scan = scanner.position.scan();
  ScanRequest request{
      .max_results = scan.caching > 0 ? scan.caching : settings.scanner_caching,
      .max_result_size = scan.max_result_size > 0 ? scan.max_result_size : settings.scanner_max_result_size,
      .rows_left = scanner.position.rows_left(),
      .label = scan.label};
  if (scanner.remote == 0) {
    scanner.calls = 0;
    request.open = scanner.position.rest();
    RegionRequest opening{request.open->start_row, scanner.position.side()};
    opening.request = std::move(request);
    return route.caller.call(context, route.connection, scanner.table, std::move(opening), Opened{id});
  }
  request.region = scanner.location.region->id;
  request.scanner = scanner.remote;
  request.call_number = ++scanner.calls;
  route.connection.call(context, scanner.location.server, std::move(request), settings.rpc_timeout, Continued{id});
}

void Scanners::on(Context& context, Route route, const Opened& opened) {
  const auto* answer = context.answer<ScannerOpened>();
  if (answer == nullptr) return finish(context, opened.scanner, context.answer());
  scanners_.find(opened.scanner)->location = answer->location;
  take_reply(context, route, opened.scanner, *answer->reply.as<ScanReply>());
}

void Scanners::on(Context& context, Route route, const Continued& continued) {
  Scanner& scanner = *scanners_.find(continued.scanner);
  if (const auto* reply = context.answer<ScanReply>()) {
    // Heartbeats may go on for longer than the operation timeout, which limits only a run of failures.
    if (scanner.attempts.failed == 0) scanner.attempts.started = context.now();
    return take_reply(context, route, continued.scanner, *reply);
  }
  const Failure failure = *route.connection.failure(context);
  route.connection.reconsider(scanner.table, scanner.location, failure);
  // The lease ran out while the caller was busy. That says nothing against the cluster, so it costs no retry.
  if (failure.exception == Exception::unknown_scanner && !std::exchange(scanner.lease_was_lost, true)) {
    route.connection.retry_policy().count(failure.exception);
    scanner.remote = 0;
    return fetch(context, route, continued.scanner);
  }
  auto sleep =
      route.connection.after_failure(context, scanner.attempts, failure, route.connection.name_of(scanner.table));
  if (!sleep) return finish(context, continued.scanner, std::move(sleep.error()));
  scanner.remote = 0;
  context.after(*sleep, SleepEnded{continued.scanner});
}

void Scanners::on(Context& context, Route route, const SleepEnded& ended) { fetch(context, route, ended.scanner); }

void Scanners::take_reply(Context& context, Route route, SlotId id, const ScanReply& reply) {
  Scanner& scanner = *scanners_.find(id);
  ScanPage& page = scanner.page;
  page.report.cost += reply.report.cost;
  page.report.visits.insert(page.report.visits.end(), reply.report.visits.begin(), reply.report.visits.end());
  scanner.remote = reply.scanner;
  scanner.position.accept(reply.rows, reply.last_row_continues, page.rows);
  if (reply.filter_ended_scan) scanner.position.finish();
  if (reply.scanner == 0) scanner.position.leave(*scanner.location.region);

  page.finished = scanner.position.finished();
  if (page.finished) return finish(context, id, std::move(page));
  if (page.rows.empty()) return fetch(context, route, id);
  context.complete(std::exchange(scanner.then, {}), std::exchange(page, {}));
}

}  // namespace regionlab::client
