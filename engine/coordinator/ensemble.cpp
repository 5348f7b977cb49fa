#include "engine/coordinator/ensemble.h"

#include <algorithm>

namespace regionlab::coordinator {
namespace {

Time tick_after(const Context& context, Time time) {
  const Duration tick = context.settings().coordinator.tick;
  return tick * (time / tick + 1);
}

Duration granted_timeout(const CoordinatorSettings& settings, Duration asked) {
  const Duration least = settings.min_session_timeout == Duration{} ? settings.tick * 2 : settings.min_session_timeout;
  const Duration timeout = std::max(asked, least);
  return settings.max_session_timeout == Duration{} ? timeout : std::min(timeout, settings.max_session_timeout);
}

// A member serves while it can talk both ways with a majority, itself included.
bool is_serving(const Context& context, NodeId member) {
  const std::size_t members = context.count(Role::coordinator);
  std::size_t reached = 0;
  for (std::size_t number = 1; number <= members; ++number) {
    const NodeId peer = node_of(Role::coordinator, number);
    if (context.is_running(peer) && !context.is_blocked(member, peer) && !context.is_blocked(peer, member)) ++reached;
  }
  return context.is_running(member) && reached > members / 2;
}

bool is_any_serving(const Context& context) {
  for (std::size_t number = 1; number <= context.count(Role::coordinator); ++number) {
    if (is_serving(context, node_of(Role::coordinator, number))) return true;
  }
  return false;
}

std::string_view parent_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

}  // namespace

void Ensemble::start(Context& context) {
  for (const std::string_view path : {kServersZnode, kBackupMastersZnode}) znodes_.try_emplace(std::string(path));
  check_quorum(context);
  on(context, Tick{});
}

void Ensemble::crash(Context& context) {
  std::erase_if(visitors_, [&](const auto& visitor) { return visitor.first.first == context.self(); });
  check_quorum(context);
}

void Ensemble::receive(Context& context, const Message& message) {
  if (const auto* fault = message.as<FaultNotice>()) return note_fault(context, fault->node);
  // A member that was frozen finds its sessions overdue before it reads the pings that waited for it.
  if (context.now() >= next_sweep_ || !has_quorum_) expire_overdue(context);
  // A client that has stopped waiting has closed its socket.
  if (context.caller().call != 0 && context.caller().deadline <= context.now()) return;
  message.visit<Tick, Ping, PongDue, ReadZnode, Request, Connect, Relay, CloseSession, ExpireSessionOf,
                OpenClientSession, SessionLogged, CloseClientSession>([&](const auto& own) { on(context, own); });
}

void Ensemble::on(Context& context, const Tick& tick) {
  context.set_cause(0);
  context.after(tick_after(context, context.now()) - context.now(), tick);
}

void Ensemble::note_fault(Context& context, NodeId node) {
  if (role_of(node) == Role::coordinator) last_fault_of_member_ = context.cause();
  for (auto& [id, lease] : sessions_) {
    const bool struck = node == id.first || node == lease.status.member;
    // Of several faults in one silence, the first began it.
    const bool already_silenced = lease.last_fault != 0 && lease.last_fault_at >= lease.status.last_heard;
    if (!struck || already_silenced) continue;
    lease.last_fault = context.cause();
    lease.last_fault_at = context.now();
  }
}

void Ensemble::check_quorum(Context& context) {
  if (is_any_serving(context) == has_quorum_) return;
  has_quorum_ = !has_quorum_;
  const EventId cause = context.cause();
  if (cause == 0 && !has_quorum_) context.set_cause(last_fault_of_member_);
  const std::size_t members = context.count(Role::coordinator);
  context.record(has_quorum_ ? "quorum_regained" : "quorum_lost",
                 {{"needed", count_of(members / 2 + 1)}, {"members", count_of(members)}});
  context.set_cause(cause);
  // A new leader does not know when each session was last heard from, so it starts every timer afresh.
  for (auto& [id, lease] : sessions_)
    lease.status.expires_at = tick_after(context, context.now() + lease.status.timeout);
}

void Ensemble::expire_overdue(Context& context) {
  check_quorum(context);
  if (!is_serving(context, context.self())) return;
  next_sweep_ = tick_after(context, context.now());
  std::vector<SessionId> overdue;
  for (const auto& [id, lease] : sessions_) {
    if (lease.status.expires_at <= context.now()) overdue.push_back(id);
  }
  const EventId cause = context.cause();
  for (const SessionId& id : overdue) {
    const Lease& lease = sessions_.at(id);
    const bool fault_is_recent = lease.last_fault_at + lease.status.timeout >= lease.status.last_heard;
    context.set_cause(fault_is_recent ? lease.last_fault : 0);
    expire(context, id, Reason{"session_silent"});
  }
  context.set_cause(cause);
}

void Ensemble::on(Context& context, const ExpireSessionOf& order) {
  if (!is_serving(context, context.self())) return;
  // A member that reads the order late must not take it out on the node's next life.
  const auto is_meant = [&](const auto& session) {
    return session.first.first == order.node && session.second.opened <= context.sent();
  };
  for (auto meant = std::ranges::find_if(sessions_, is_meant); meant != sessions_.end();
       meant = std::ranges::find_if(sessions_, is_meant)) {
    expire(context, meant->first, Reason{"session_forced"});
  }
}

void Ensemble::expire(Context& context, SessionId id, Reason reason) {
  const Lease& lease = sessions_.at(id);
  last_expiry_[id.first] = context.record("session_expired", {{"server", id.first},
                                                              {"reason", reason},
                                                              {"silence", context.now() - lease.status.last_heard},
                                                              {"timeout", lease.status.timeout}});
  on(context, Relay{lease.status.member, id.first, Disconnected{lease.connection}});
  end_session(context, id);
}

void Ensemble::on(Context& context, const CloseSession&) {
  const SessionId id = session_id(context.caller());
  if (!is_serving(context, context.self()) || !sessions_.contains(id)) return;
  context.record("session_closed", {{"server", id.first}});
  end_session(context, id);
}

void Ensemble::end_session(Context& context, SessionId id) {
  sessions_.erase(id);
  std::vector<std::string> ephemeral;
  for (const auto& [path, node] : znodes_) {
    if (node.owner == id) ephemeral.push_back(path);
  }
  for (const std::string& path : ephemeral) {
    znodes_.erase(path);
    announce_change(context, path);
  }
}

void Ensemble::renew(Context& context, SessionStatus& status) {
  status.last_heard = context.now();
  status.expires_at = tick_after(context, context.now() + status.timeout);
}

void Ensemble::on(Context& context, const Connect& connect) {
  if (!is_serving(context, context.self())) return context.reply(Disconnected{connect.connection});
  const SessionId id = session_id(context.caller());
  if (connect.resume && !sessions_.contains(id)) {
    context.set_cause(last_expiry_[id.first]);
    return context.reply(UnknownSession{});
  }
  Lease& lease = sessions_[id];
  if (!connect.resume) {
    lease.opened = context.now();
    lease.status.timeout = granted_timeout(context.settings().coordinator, connect.timeout);
  }
  lease.status.member = context.self();
  lease.connection = connect.connection;
  lease.watched.clear();
  lease.notices_sent = 0;
  renew(context, lease.status);
  context.reply(Connected{lease.status.timeout});
}

Ensemble::Lease* Ensemble::admit(Context& context, const Caller& caller, ConnectionId connection) {
  const auto found = sessions_.find(session_id(caller));
  if (found != sessions_.end() && found->second.connection == connection && is_serving(context, context.self())) {
    return &found->second;
  }
  context.reply(caller, Disconnected{connection});
  return nullptr;
}

void Ensemble::on(Context& context, const Ping& ping) {
  Lease* lease = admit(context, context.caller(), ping.connection);
  if (lease == nullptr) return;
  renew(context, lease->status);
  context.after(ping.hold, PongDue{context.caller(), ping.connection});
}

void Ensemble::on(Context& context, const PongDue& due) {
  if (const Lease* lease = admit(context, due.caller, due.connection)) {
    context.reply(due.caller, Pong{lease->notices_sent});
  }
}

void Ensemble::on(Context& context, const Request& request) {
  Lease* lease = admit(context, context.caller(), request.connection);
  if (lease == nullptr) return;
  const SessionId id = session_id(context.caller());
  bool changed = true;
  switch (request.kind) {
    case Request::Kind::create_ephemeral: changed = znodes_.try_emplace(request.path, request.data, id).second; break;
    case Request::Kind::set: znodes_[request.path].data = request.data; break;
    case Request::Kind::remove: changed = znodes_.erase(request.path) > 0; break;
    case Request::Kind::watch:
      changed = false;
      lease->watched.insert(request.path);
      notify(context, id, *lease, request.path);
      break;
  }
  context.reply(look_at(request.path, id));
  if (changed) announce_change(context, request.path);
}

void Ensemble::on(Context& context, const ReadZnode& read) {
  if (!is_serving(context, context.self())) return context.reply(Disconnected{});
  context.reply(look_at(read.path, std::nullopt));
}

void Ensemble::on(Context& context, const OpenClientSession& open) {
  constexpr Duration kEventSpacing = 5_s;
  if (!is_serving(context, context.self())) return context.reply(Disconnected{});
  const Caller& caller = context.caller();
  Visitor& visitor = visitors_[{context.self(), caller.node}];
  if (std::exchange(visitor.incarnation, caller.incarnation) != caller.incarnation) visitor.sessions.clear();
  const std::int64_t most = context.settings().coordinator.max_connections_per_host;
  if (most == 0 || std::ssize(visitor.sessions) < most) {
    visitor.sessions.insert(open.id);
    return context.after(context.use_disk(1, kSmallMessage), SessionLogged{caller});
  }
  ++visitor.refused;
  if (context.now() >= visitor.quiet_until) {
    visitor.quiet_until = context.now() + kEventSpacing;
    context.record("connection_refused", {{"client", caller.node}, {"limit", most}, {"so_far", visitor.refused}});
  }
  context.reply(Disconnected{});
}

void Ensemble::on(Context& context, const SessionLogged& logged) { context.reply(logged.caller, Done{}); }

void Ensemble::on(Context& context, const CloseClientSession& close) {
  if (visitors_[{context.self(), context.caller().node}].sessions.erase(close.id) > 0)
    context.use_disk(1, kSmallMessage);
}

void Ensemble::announce_change(Context& context, std::string_view path) {
  for (auto& [id, lease] : sessions_) {
    for (const std::string_view changed : {path, parent_of(path)}) {
      if (lease.watched.contains(changed)) notify(context, id, lease, changed);
    }
  }
}

void Ensemble::notify(Context& context, SessionId id, Lease& lease, std::string_view path) const {
  on(context, Relay{lease.status.member, id.first, Notice{lease.connection, ++lease.notices_sent, look_at(path, id)}});
}

void Ensemble::on(Context& context, const Relay& relay) {
  if (relay.member != context.self()) return context.send(relay.member, relay);
  context.send(relay.client, relay.message);
}

Znode Ensemble::look_at(std::string_view path, std::optional<SessionId> viewer) const {
  const auto found = znodes_.find(path);
  const bool owned = found != znodes_.end() && viewer && found->second.owner == viewer;
  return {std::string(path), data(path), children(path), owned};
}

std::optional<Bytes> Ensemble::data(std::string_view path) const {
  const auto found = znodes_.find(path);
  if (found == znodes_.end()) return std::nullopt;
  return found->second.data;
}

std::vector<std::string> Ensemble::children(std::string_view path) const {
  const std::string prefix = std::string(path) + '/';
  std::vector<std::string> names;
  for (auto node = znodes_.lower_bound(prefix); node != znodes_.end() && node->first.starts_with(prefix); ++node) {
    if (parent_of(node->first) == path) names.push_back(node->first.substr(prefix.size()));
  }
  return names;
}

std::optional<SessionStatus> Ensemble::session_of(NodeId node) const {
  std::optional<SessionStatus> newest;
  for (auto found = sessions_.lower_bound({node, 0}); found != sessions_.end() && found->first.first == node; ++found) {
    newest = found->second.status;
  }
  return newest;
}

}  // namespace regionlab::coordinator
