#include "gui/model/messages/message_log.h"

#include "engine/server/handler_pool.h"

namespace regionlab::gui {

MessageLog::Key MessageLog::key_of(const sim::Envelope& envelope) {
  const sim::Caller& from = envelope.from;
  if (envelope.kind == sim::Envelope::Kind::reply) return {envelope.to, from.node, envelope.incarnation, from.call};
  if (from.call != 0) return {from.node, envelope.to, from.incarnation, from.call};
  return {from.node, envelope.to, static_cast<std::uint64_t>(envelope.sent.nanos), 0};
}

Exchange* MessageLog::find(const Key& key, auto&& test) {
  for (auto [entry, end] = index_.equal_range(key); entry != end; ++entry) {
    if (!test(exchanges_[entry->second])) continue;
    ++changes_;
    return &exchanges_[entry->second];
  }
  return nullptr;
}

void MessageLog::clear() {
  exchanges_.clear();
  index_.clear();
}

void MessageLog::sent(const sim::Envelope& envelope) {
  Leg leg{envelope.message, envelope.cause, envelope.sent};
  if (envelope.kind == sim::Envelope::Kind::reply) {
    // When a process dies, its calls are all answered, also those whose real answer is on its way.
    if (Exchange* call = find(key_of(envelope), [](const Exchange& one) { return one.reply.message.empty(); }))
      call->reply = std::move(leg);
    return;
  }
  Exchange exchange{envelope.from.node, envelope.to, envelope.from.deadline, {}, std::move(leg)};
  if (!wants(exchange)) return;
  index_.emplace(key_of(envelope), exchanges_.size());
  exchanges_.push_back(std::move(exchange));
  ++changes_;
}

void MessageLog::met(const sim::Envelope& envelope, sim::Fate fate, Time now) {
  if (const auto* taken = envelope.message.as<server::CallTaken>(); taken != nullptr && fate == sim::Fate::delivered) {
    const sim::Caller& caller = taken->handler.caller;
    const Key key{caller.node, envelope.to, caller.incarnation, caller.call};
    if (Exchange* call = find(key, [](const Exchange&) { return true; })) call->taken = now;
  }
  if (envelope.kind != sim::Envelope::Kind::remote && envelope.kind != sim::Envelope::Kind::reply) return;
  Leg Exchange::* const leg = envelope.kind == sim::Envelope::Kind::reply ? &Exchange::reply : &Exchange::request;
  const auto is_awaited = [&](const Exchange& one) {
    return (one.*leg).sent == envelope.sent && !(one.*leg).is_delivered();
  };
  if (Exchange* exchange = find(key_of(envelope), is_awaited)) {
    (exchange->*leg).fate = fate;
    (exchange->*leg).arrived = now;
  }
}

}  // namespace regionlab::gui
