#include "engine/client/batches.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace regionlab::client {
namespace {

std::string_view plural(std::int64_t count) { return count == 1 ? "" : "s"; }

// "Failed 3 actions: NotServingRegionException: 3 times, servers with issues: rs2"
std::optional<Failure> summary_of_failures(const std::vector<Result>& results, const std::set<NodeId>& servers) {
  std::map<std::string, std::int64_t> times;
  std::int64_t failed = 0;
  for (const Result& result : results) {
    if (!result.failure) continue;
    const Exception exception = result.failure->exception;
    const bool message_matters = !is_retriable(exception) || exception == Exception::region_too_busy;
    ++times[message_matters ? to_string(*result.failure) : std::string(name_of(exception))];
    ++failed;
  }
  if (failed == 0) return std::nullopt;
  std::string message = fmt::format("Failed {} action{}: ", failed, plural(failed));
  for (const auto& [what, count] : times) message += fmt::format("{}: {} time{}, ", what, count, plural(count));
  message += "servers with issues: ";
  for (const NodeId server : servers) message += (server == *servers.begin() ? "" : ", ") + name_of(server);
  return Failure{Exception::retries_exhausted_with_details, std::move(message)};
}

}  // namespace

bool Batches::receive(Context& context, Connection& connection, const Message& message) {
  return message.visit<Answered, Located, SleepEnded>([&](const auto& own) { on(context, connection, own); });
}

void Batches::start(Context& context, Connection& connection, TableId table, std::vector<Action> actions,
                    std::vector<Result> results, Message then) {
  std::vector<Item> items;
  items.reserve(actions.size());
  for (std::size_t action = 0; action < actions.size(); ++action) {
    if (!results[action].failure) items.push_back({action});
  }
  const SlotId batch = batches_.add({table, std::make_shared<const std::vector<Action>>(std::move(actions)),
                                     Cow(std::move(results)), items.size(), std::move(then)});
  if (items.empty()) return finish_actions(context, connection, batch, 0);
  locate_and_send(context, connection, shares_.add({batch, {context.now()}, std::move(items)}));
}

void Batches::on(Context& context, Connection& connection, const SleepEnded& ended) {
  locate_and_send(context, connection, ended.share);
}

void Batches::locate_and_send(Context& context, Connection& connection, SlotId id) {
  Share& share = *shares_.find(id);
  const Batch& batch = *batches_.find(share.batch);
  for (; share.located < share.items.size(); ++share.located) {
    Item& item = share.items[share.located];
    const Bytes& row = (*batch.actions)[item.action].row();
    const Location* location = connection.cached(batch.table, row, Side::at);
    if (location == nullptr) return connection.look_up(context, batch.table, row, Side::at, Located{id});
    item.location = *location;
  }
  send_to_each_server(context, connection, shares_.take(id));
}

void Batches::on(Context& context, Connection& connection, const Located& located) {
  if (const auto* location = context.answer<Location>()) {
    Share& share = *shares_.find(located.share);
    share.items[share.located++].location = *location;
    return locate_and_send(context, connection, located.share);
  }

  // Meta is of no help for now, so what the cache cannot place waits for the next attempt.
  Share share = shares_.take(located.share);
  Batch& batch = *batches_.find(share.batch);
  Share placed{share.batch, share.attempts};
  for (const Item& item : std::exchange(share.items, {})) {
    if (const Location* location = connection.cached(batch.table, (*batch.actions)[item.action].row(), Side::at)) {
      placed.items.push_back({item.action, *location});
    } else {
      batch.results.edit()[item.action].failure = context.failure();
      share.items.push_back({item.action});
    }
  }
  send_to_each_server(context, connection, std::move(placed));
  settle(context, connection, std::move(share));
}

void Batches::send_to_each_server(Context& context, Connection& connection, Share share) {
  std::ranges::stable_sort(share.items, {},
                           [](const Item& item) { return std::pair(item.location.server, item.location.region->id); });
  for (auto first = share.items.begin(); first != share.items.end();) {
    const NodeId server = first->location.server;
    const auto last =
        std::find_if(first, share.items.end(), [&](const Item& item) { return item.location.server != server; });
    send(context, connection, {share.batch, share.attempts, {std::move_iterator(first), std::move_iterator(last)}});
    first = last;
  }
}

void Batches::send(Context& context, Connection& connection, Share share) {
  const std::vector<Action>& actions = *batches_.find(share.batch)->actions;
  MultiRequest request;
  std::int64_t bytes = kSmallMessage;
  for (const Item& item : share.items) {
    const RegionId region = item.location.region->id;
    if (request.regions.empty() || request.regions.back().region != region) request.regions.push_back({region});
    request.regions.back().actions.push_back(actions[item.action]);
    bytes += wire_size(actions[item.action]);
  }
  const NodeId server = share.items.front().location.server;
  const Duration timeout = share.attempts.timeout(context.now(), connection.settings(context));
  connection.call(context, server, std::move(request), timeout, Answered{shares_.add(std::move(share))}, bytes);
}

void Batches::on(Context& context, Connection& connection, const Answered& answered) {
  Share share = shares_.take(answered.share);
  Batch& batch = *batches_.find(share.batch);
  std::vector<Result>& results = batch.results.edit();
  const auto* reply = context.answer<MultiReply>();
  const auto failure_of_call = connection.failure(context);
  for (std::size_t index = 0; index < share.items.size(); ++index) {
    const Item& item = share.items[index];
    Result& result = results[item.action];
    result = reply != nullptr ? reply->results[index] : Result{.failure = failure_of_call};
    if (result.failure) connection.reconsider(batch.table, item.location, *result.failure);
  }
  settle(context, connection, std::move(share));
}

// Each action of the share has its result. Those that may be retried go on together.
void Batches::settle(Context& context, Connection& connection, Share share) {
  Batch& batch = *batches_.find(share.batch);
  const auto failure_of = [&](const Item& item) -> const std::optional<Failure>& {
    return (*batch.results)[item.action].failure;
  };
  const auto first_retriable = std::ranges::find_if(
      share.items, [&](const Item& item) { return failure_of(item) && is_retriable(failure_of(item)->exception); });
  std::optional<Duration> sleep;
  if (first_retriable != share.items.end()) {
    const auto verdict = connection.after_failure(context, share.attempts, *failure_of(*first_retriable),
                                                  connection.name_of(batch.table));
    if (verdict) sleep = *verdict;
  }

  Share again{share.batch, std::move(share.attempts)};
  for (auto item = share.items.begin(); item != share.items.end(); ++item) {
    const std::optional<Failure>& failure = failure_of(*item);
    if (!failure) continue;
    if (item != first_retriable) connection.retry_policy().count(failure->exception);
    if (sleep && is_retriable(failure->exception)) {
      again.items.push_back({item->action});
    } else if (item->location.server) {
      batch.servers_with_issues.insert(item->location.server);
    }
  }
  const std::size_t finished = share.items.size() - again.items.size();
  if (!again.items.empty()) context.after(*sleep, SleepEnded{shares_.add(std::move(again))});
  finish_actions(context, connection, share.batch, finished);
}

void Batches::finish_actions(Context& context, Connection& connection, SlotId id, std::size_t count) {
  batches_.find(id)->unfinished -= count;
  if (batches_.find(id)->unfinished > 0) return;
  Batch batch = batches_.take(id);
  auto failure = summary_of_failures(*batch.results, batch.servers_with_issues);
  if (failure) connection.retry_policy().count(failure->exception);
  context.complete(std::move(batch.then), BatchResult{std::move(batch.results.edit()), std::move(failure)});
}

}  // namespace regionlab::client
