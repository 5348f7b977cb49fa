#include "engine/client/region_caller.h"

namespace regionlab::client {
namespace {

// An atomic MultiRequest fails as a whole, whichever of its results says so.
std::optional<Failure> failure_within(const MultiReply& reply) {
  for (const Result& result : reply.results) {
    if (result.failure) return result.failure;
  }
  return std::nullopt;
}

}  // namespace

bool RegionCaller::receive(Context& context, Connection& connection, const Message& message) {
  return message.visit<Answered, Located, SleepEnded, TableChecked>(
      [&](const auto& own) { on(context, connection, own); });
}

void RegionCaller::call(Context& context, Connection& connection, TableId table, Action action, Message then) {
  attempt(context, connection, calls_.add({table, std::move(action), nullptr, std::move(then), {context.now()}}));
}

void RegionCaller::call(Context& context, Connection& connection, TableId table, RegionRequest request, Message then) {
  auto shared = std::make_shared<const RegionRequest>(std::move(request));
  attempt(context, connection, calls_.add({table, {}, std::move(shared), std::move(then), {context.now()}}));
}

void RegionCaller::attempt(Context& context, Connection& connection, SlotId id) {
  const Call& call = *calls_.find(id);
  const Location* location = connection.cached(call.table, call.row(), call.side());
  if (location != nullptr && call.may_go_to(*location)) return send(context, connection, id, *location);
  connection.look_up(context, call.table, call.row(), call.side(), Located{id});
}

void RegionCaller::on(Context& context, Connection& connection, const Located& located) {
  const auto* location = context.answer<Location>();
  if (location == nullptr) return retry(context, connection, located.call, *context.failure());
  if (calls_.find(located.call)->may_go_to(*location)) return send(context, connection, located.call, *location);
  const std::string message = "The region has been replaced by " + to_string_binary(location->region->name());
  finish(context, located.call, Failure{Exception::not_serving_region, message});
}

void RegionCaller::send(Context& context, Connection& connection, SlotId id, const Location& location) {
  Call& call = *calls_.find(id);
  call.location = location;
  const RegionId region = location.region->id;
  const Duration timeout = call.attempts.timeout(context.now(), connection.settings(context));
  const auto send_request = [&](Message request, std::int64_t data_bytes) {
    connection.call(context, location.server, std::move(request), timeout, Answered{id}, kSmallMessage + data_bytes);
  };
  if (call.action.mutation) return send_request(MutateRequest{region, call.action}, wire_size(call.action));
  if (call.action.get) return send_request(GetRequest{region, call.action}, wire_size(call.action));
  const auto* scan = call.other->request.as<ScanRequest>();
  if (scan == nullptr) return send_request(call.other->request, 0);
  ScanRequest addressed = *scan;
  addressed.region = region;
  send_request(std::move(addressed), 0);
}

void RegionCaller::on(Context& context, Connection& connection, const Answered& answered) {
  if (context.answer<Result>() != nullptr) return finish(context, answered.call, context.answer());
  Call& call = *calls_.find(answered.call);
  if (context.answer<ScanReply>() != nullptr) {
    return finish(context, answered.call, ScannerOpened{std::move(call.location), context.answer()});
  }
  const auto* multi = context.answer<MultiReply>();
  const auto failure = multi != nullptr ? failure_within(*multi) : connection.failure(context);
  if (!failure) return finish(context, answered.call, multi != nullptr ? Done{} : context.answer());
  connection.reconsider(call.table, call.location, *failure);
  retry(context, connection, answered.call, *failure);
}

void RegionCaller::retry(Context& context, Connection& connection, SlotId id, const Failure& failure) {
  Call& call = *calls_.find(id);
  auto sleep = connection.after_failure(context, call.attempts, failure, connection.name_of(call.table));
  if (!sleep) return finish(context, id, std::move(sleep.error()));
  context.after(*sleep, SleepEnded{id});
}

void RegionCaller::on(Context& context, Connection& connection, const SleepEnded& ended) {
  connection.check_table(context, calls_.find(ended.call)->table, TableChecked{ended.call});
}

void RegionCaller::on(Context& context, Connection& connection, const TableChecked& checked) {
  if (const auto failure = context.failure()) return retry(context, connection, checked.call, *failure);
  attempt(context, connection, checked.call);
}

void RegionCaller::finish(Context& context, SlotId id, Message answer) {
  context.complete(std::move(calls_.find(id)->then), std::move(answer));
  calls_.erase(id);
}

}  // namespace regionlab::client
