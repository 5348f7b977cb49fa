#include "engine/server/handler_pool.h"

#include <algorithm>

namespace regionlab::server {
namespace {

constexpr std::int64_t kCallsPerHandler = 10;
constexpr Duration kBetweenRefusalEvents = 5_s;

}  // namespace

HandlerPool::HandlerPool(const ServerSettings& settings, bool for_meta) : for_meta_(for_meta) {
  const std::int64_t count = handlers(settings);
  const auto rounded = static_cast<std::int64_t>(static_cast<double>(count) * settings.call_queue_factor * 2 + 1) / 2;
  queues_.resize(static_cast<std::size_t>(std::clamp<std::int64_t>(rounded, 1, count)));
}

// The number of handlers may change while the server runs, but not the number of queues.
std::int64_t HandlerPool::handlers_of_queue(const ServerSettings& settings, std::size_t queue) const {
  const std::int64_t queues = std::ssize(queues_);
  return std::max<std::int64_t>(1, (handlers(settings) + queues - 1 - count_of(queue)) / queues);
}

std::optional<Handler> HandlerPool::admit(Context& context, const Message& request, std::int64_t bytes) {
  const ServerSettings& settings = context.settings().server;
  // A call carries its timeout, which the server counts from when it reads it. So one that waited out a pause or a
  // partition is still carried out, long after its client gave up.
  Caller caller = context.caller();
  caller.deadline += context.now() - context.sent();
  for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
    if (queues_[queue].busy_handlers >= handlers_of_queue(settings, queue)) continue;
    ++queues_[queue].busy_handlers;
    return Handler{caller, static_cast<std::uint16_t>(queue), for_meta_};
  }

  Queue& queue = queues_[context.random().below(queues_.size())];
  const std::int64_t limit =
      settings.call_queue_length > 0 ? settings.call_queue_length : kCallsPerHandler * handlers(settings);
  if (std::ssize(queue.calls) >= limit || queued_bytes_ + bytes > settings.call_queue_size) {
    refuse(context, limit);
  } else {
    queue.calls.push_back({caller, request, bytes});
    queued_bytes_ += bytes;
  }
  return std::nullopt;
}

void HandlerPool::refuse(Context& context, std::int64_t limit) {
  if (context.now() >= quiet_until_) {
    quiet_until_ = context.now() + kBetweenRefusalEvents;
    context.record("call_queue_full", {{"handlers", busy_handlers()},
                                       {"calls", queued_calls()},
                                       {"size", ByteSize{queued_bytes_}},
                                       {"limit", limit}});
  }
  context.reply(Failure{Exception::call_queue_too_big,
                        "Call queue is full on " + name_of(context.self()) + ", too many items queued ?"});
}

void HandlerPool::finish(Context& context, const Handler& handler, Message answer, std::int64_t bytes) {
  context.reply(handler.caller, std::move(answer), bytes);
  Queue& queue = queues_[handler.queue];
  while (!queue.calls.empty() && queue.busy_handlers <= handlers_of_queue(context.settings().server, handler.queue)) {
    QueuedCall next = std::move(queue.calls.front());
    queue.calls.pop_front();
    queued_bytes_ -= next.bytes;
    if (next.caller.deadline < context.now()) continue;  // nobody is waiting for it any more
    return context.complete(CallTaken{{next.caller, handler.queue, for_meta_}, std::move(next.request)});
  }
  --queue.busy_handlers;
}

std::int64_t HandlerPool::busy_handlers() const {
  std::int64_t busy = 0;
  for (const Queue& queue : queues_) busy += queue.busy_handlers;
  return busy;
}

std::int64_t HandlerPool::queued_calls() const {
  std::int64_t calls = 0;
  for (const Queue& queue : queues_) calls += std::ssize(queue.calls);
  return calls;
}

}  // namespace regionlab::server
