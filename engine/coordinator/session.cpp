#include "engine/coordinator/session.h"

namespace regionlab::coordinator {
namespace {

// ZooKeeper's client sleeps a random part of this before each new connection, and all of it after each round of the
// members. That is what makes a pause well short of the timeout fatal.
constexpr Duration kReconnectPause = 1_s;

}  // namespace

void Session::open(Context& context) {
  state_ = State::connecting;
  member_ = node_of(Role::coordinator, context.random().below(context.count(Role::coordinator)) + 1);
  connection_ = context.random().next();
  on(context, ConnectDue{connection_});
}

void Session::close(Context& context) {
  if (std::exchange(state_, State::closed) != State::closed) context.send(member_, CloseSession{});
}

bool Session::receive(Context& context, const Message& message) {
  return message.visit<Answered, Notice, ConnectDue, Disconnected>([&](const auto& own) {
    if (state_ != State::closed && own.connection == connection_) on(context, own);
  });
}

void Session::create_ephemeral(Context& context, std::string path, Bytes data, Message then) {
  enqueue(context, {Request::Kind::create_ephemeral, std::move(path), std::move(data)}, std::move(then));
}

void Session::set(Context& context, std::string path, Bytes data, Message then) {
  enqueue(context, {Request::Kind::set, std::move(path), std::move(data)}, std::move(then));
}

void Session::remove(Context& context, std::string path, Message then) {
  enqueue(context, {Request::Kind::remove, std::move(path)}, std::move(then));
}

void Session::watch(Context& context, std::string path, Message then) {
  watches_.push_back({path, std::move(then)});
  enqueue(context, {Request::Kind::watch, std::move(path)}, {});
}

void Session::enqueue(Context& context, Request request, Message then) {
  pending_.push_back({std::move(request), std::move(then)});
  if (state_ == State::connected && pending_.size() == 1) send_first_request(context);
}

void Session::send_first_request(Context& context) {
  if (pending_.empty()) return;
  pending_.front().request.connection = connection_;
  context.call(member_, pending_.front().request, silence_limit(), Answered{connection_});
}

void Session::on(Context& context, const ConnectDue&) {
  const bool resume = timeout_ != Duration{};
  const Duration asked = context.settings().coordinator.session_timeout;
  const Duration patience = connect_timeout(resume ? timeout_ : asked, context.count(Role::coordinator));
  context.call(member_, Connect{connection_, asked, resume}, patience, Answered{connection_});
}

void Session::on(Context& context, const Answered&) {
  if (const auto* pong = context.answer<Pong>()) return on_pong(context, *pong);
  if (const auto* connected = context.answer<Connected>()) return on_connected(context, *connected);
  if (context.answer<Znode>() != nullptr) return on_request_answered(context);
  if (context.answer<UnknownSession>() == nullptr) return reconnect(context);
  state_ = State::closed;
  context.complete(SessionExpired{});
}

void Session::on_connected(Context& context, const Connected& connected) {
  if (timeout_ != Duration{}) context.record("coordinator_reconnected", {{"member", member_}});
  state_ = State::connected;
  timeout_ = connected.timeout;
  members_tried_ = 0;
  notices_seen_ = notices_announced_ = 0;
  // Watches belong to a connection. Setting them again also shows what changed in between.
  std::erase_if(pending_, [](const Pending& pending) { return pending.request.kind == Request::Kind::watch; });
  for (const Watch& watch : watches_) pending_.push_back({{Request::Kind::watch, watch.path}});
  send_first_request(context);
  // Processes that start together do not ping together, nor in step with the ticks.
  ping(context, context.random().up_to(timeout_ / 3));
}

void Session::on_pong(Context& context, const Pong& pong) {
  const bool was_frozen = context.now() - last_pong_ >= silence_limit();
  const bool missed_a_notice = notices_seen_ < notices_announced_;
  if (was_frozen || missed_a_notice) return reconnect(context);
  notices_announced_ = pong.notices_sent;
  ping(context, timeout_ / 3);
}

void Session::ping(Context& context, Duration hold) {
  last_pong_ = context.now();
  context.set_cause(0);
  context.call(member_, Ping{connection_, hold}, silence_limit(), Answered{connection_});
}

void Session::on_request_answered(Context& context) {
  Message& then = pending_.front().then;
  if (!then.empty()) context.complete(std::move(then), context.answer());
  pending_.erase(pending_.begin());
  send_first_request(context);
}

void Session::on(Context& context, const Notice& notice) {
  if (notice.number != ++notices_seen_) return reconnect(context);
  for (Watch& watch : watches_) {
    if (watch.path != notice.znode.path || watch.last_seen == notice.znode) continue;
    watch.last_seen = notice.znode;
    context.complete(watch.then, notice.znode);
  }
}

void Session::on(Context& context, const Disconnected&) { reconnect(context); }

void Session::reconnect(Context& context) {
  if (std::exchange(state_, State::connecting) == State::connected) {
    context.record("coordinator_connection_lost", {{"member", member_}, {"silence", context.now() - last_pong_}});
  }
  const std::size_t members = context.count(Role::coordinator);
  member_ = node_of(Role::coordinator, member_.number % members + 1);
  const Duration rest = ++members_tried_ % members == 0 ? kReconnectPause : Duration{};
  connection_ = context.random().next();
  context.after(rest + context.random().up_to(kReconnectPause), ConnectDue{connection_});
}

}  // namespace regionlab::coordinator
