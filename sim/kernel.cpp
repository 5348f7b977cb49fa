#include "sim/kernel.h"

#include <string>

#include "sim/tracer.h"

namespace regionlab::sim {
namespace {

using Kind = Envelope::Kind;

// Between processes on one host there is no wire, only the operating system.
constexpr std::int64_t kLoopbackSpeedup = 5;

thread_local Tracer* tracer = nullptr;

// Returns whether the envelope is for its addressee to handle now.
bool settle(const Envelope& envelope, Fate fate, Time now) {
  if (tracer != nullptr) [[unlikely]] {
    tracer->met(envelope, fate, now);
  }
  return fate == Fate::delivered;
}

}  // namespace

Tracing::Tracing(Tracer& onlooker) { tracer = &onlooker; }
Tracing::~Tracing() { tracer = nullptr; }

HostId Kernel::add_host() {
  hosts_.push_back({.cpu = Resource(hardware_.cores), .disk = Resource(), .network_card = Resource()});
  return static_cast<HostId>(hosts_.size() - 1);
}

NodeId Kernel::add_node(std::uint16_t group, HostId host) {
  if (group >= groups_.size()) groups_.resize(group + 1);
  groups_[group].push_back(static_cast<std::uint32_t>(nodes_.size()));
  const NodeId id{group, static_cast<std::uint16_t>(groups_[group].size())};
  const std::string stream = std::to_string(id.group) + "." + std::to_string(id.number);
  nodes_.push_back({.id = id, .host = host, .random = {seed_, stream}, .link_random = {seed_, stream + " links"}});
  return id;
}

void Kernel::set_hardware(const Hardware& hardware) {
  hardware_ = hardware;
  for (Host& host : hosts_) host.cpu.resize(hardware.cores);
}

void Kernel::act_as(NodeId node, EventId cause) {
  self_ = node;
  self_index_ = index_of(node);
  cause_ = cause;
}

bool Kernel::step(Envelope& delivered) {
  now_ = queue_.next_time();
  queue_.take_next(delivered);
  ++steps_;
  act_as(delivered.to, delivered.cause);
  digest_.add(static_cast<std::uint64_t>(now_.nanos) ^ std::uint64_t{self_index_} << 48);

  Node& node = nodes_[self_index_];
  if (!reaches_process(node, delivered)) return false;
  switch (delivered.kind) {
    case Kind::local:
    case Kind::remote: return settle(delivered, Fate::delivered, now_);
    case Kind::reply: return finish_call(node, delivered);
    case Kind::call_deadline: expire_calls(node); return false;
    case Kind::resume: release(node.parked); return false;
  }
  return false;
}

bool Kernel::reaches_process(Node& addressee, Envelope& envelope) {
  if (envelope.kind == Kind::remote || envelope.kind == Kind::reply) {
    if (faults_.any() && faults_.blocks(envelope.from.node, envelope.to)) {
      settle(envelope, Fate::partitioned, now_);
      held_.push_back(std::move(envelope));
      return false;
    }
    // What a dead process wrote to its socket still goes out, but not once the power has gone.
    if (!hosts_[node_of(envelope.from.node).host].powered) return settle(envelope, Fate::dropped, now_);
  }
  if (!addressee.up || addressee.incarnation != envelope.incarnation) {
    if (envelope.kind == Kind::remote && envelope.from.call != 0 && hosts_[addressee.host].powered) {
      fail_call(addressee, envelope.from, Unanswered::Reason::refused);
    }
    return settle(envelope, Fate::unclaimed, now_);
  }
  if (addressee.paused_until > now_) {
    settle(envelope, Fate::parked, now_);
    if (envelope.kind != Kind::resume) addressee.parked.push_back(std::move(envelope));
    return false;
  }
  return true;
}

void Kernel::schedule(Node& node, Kind kind, Time due, Message message, Message answer) {
  Envelope& envelope = queue_.add(due);
  envelope.kind = kind;
  envelope.to = node.id;
  envelope.incarnation = node.incarnation;
  envelope.cause = cause_;
  envelope.from = {.node = node.id, .incarnation = node.incarnation};
  envelope.sent = now_;
  envelope.message = std::move(message);
  envelope.answer = std::move(answer);
}

void Kernel::after(Duration delay, Message then, Message answer) {
  schedule(nodes_[self_index_], Kind::local, now_ + std::max(delay, Duration{}), std::move(then), std::move(answer));
}

Duration Kernel::use_disk(std::int64_t seeks, std::int64_t bytes) {
  const Duration work = hardware_.disk_seek * seeks + transfer_time(bytes, hardware_.disk_bytes_per_second);
  return own_host().disk.serve(now_, work) - now_;
}

void Kernel::transmit(Node& sender, const Parcel& parcel, Message&& message) {
  const std::uint32_t addressee = index_of(parcel.to);
  const Duration latency = hardware_.link_latency + sender.link_random.up_to(hardware_.link_jitter);
  Time arrival = now_ + latency / kLoopbackSpeedup;
  if (nodes_[addressee].host != sender.host) {
    const Duration on_the_wire = transfer_time(parcel.bytes, hardware_.link_bytes_per_second);
    arrival = hosts_[sender.host].network_card.serve(now_, on_the_wire) + latency;
  }
  if (faults_.any()) arrival += faults_.delay_of(sender.id) + faults_.delay_of(parcel.to);

  if (addressee >= sender.links.size()) sender.links.resize(addressee + 1);
  Link& link = sender.links[addressee];
  arrival = link.last_arrival = std::max(arrival, link.last_arrival);
  ++link.messages;

  const auto address = [&](Envelope& envelope) -> const Envelope& {
    envelope.kind = parcel.kind;
    envelope.to = parcel.to;
    envelope.incarnation = parcel.incarnation;
    envelope.cause = cause_;
    envelope.from = {sender.id, sender.incarnation, parcel.call, parcel.deadline};
    envelope.sent = now_;
    envelope.message = std::move(message);
    envelope.answer = {};
    if (tracer != nullptr) [[unlikely]] {
      tracer->sent(envelope);
    }
    return envelope;
  };
  if (faults_.any()) {
    if (const auto trap = faults_.spring(sender.id, parcel.to, message.type_name())) {
      if (!trap->delay) {
        Envelope lost;
        settle(address(lost), Fate::dropped, now_);
        return;
      }
      arrival += *trap->delay;
    }
  }
  address(queue_.add(arrival));
}

void Kernel::send(NodeId to, Message message, std::int64_t bytes) {
  transmit(nodes_[self_index_], {.to = to, .incarnation = incarnation(to), .bytes = bytes}, std::move(message));
}

void Kernel::call(NodeId to, Message request, std::int64_t bytes, Duration timeout, Message then) {
  Node& node = nodes_[self_index_];
  const Time deadline = now_ + timeout;
  const SlotId call = node.calls.add({to, cause_, deadline, std::move(then)});
  watch_deadline(node, deadline);
  transmit(node, {Kind::remote, to, incarnation(to), call, deadline, bytes}, std::move(request));
}

void Kernel::reply(const Caller& caller, Message answer, std::int64_t bytes) {
  if (caller.call == 0) return;
  transmit(nodes_[self_index_], {Kind::reply, caller.node, caller.incarnation, caller.call, {}, bytes},
           std::move(answer));
}

void Kernel::fail_call(Node& peer, const Caller& caller, Unanswered::Reason reason) {
  transmit(peer, {Kind::reply, caller.node, caller.incarnation, caller.call}, Unanswered{reason, peer.id});
}

bool Kernel::finish_call(Node& node, Envelope& reply) {
  OpenCall* call = node.calls.find(reply.from.call);
  if (!settle(reply, call != nullptr ? Fate::delivered : Fate::too_late, now_)) return false;
  reply.answer = std::move(reply.message);
  reply.message = std::move(call->then);
  answered_call_ = std::exchange(reply.from.call, 0);
  node.calls.erase(answered_call_);
  return true;
}

void Kernel::watch_deadline(Node& node, Time deadline) {
  if (deadline >= node.calls_checked_at) return;
  node.calls_checked_at = deadline;
  schedule(node, Kind::call_deadline, deadline);
}

void Kernel::expire_calls(Node& node) {
  if (node.calls_checked_at > now_) return;  // an earlier timer took this one's place
  node.calls_checked_at = Time::forever();
  Time earliest = Time::forever();
  for (const SlotId id : node.calls.ids()) {
    const Time deadline = node.calls.find(id)->deadline;
    if (deadline > now_) {
      earliest = std::min(earliest, deadline);
      continue;
    }
    OpenCall call = node.calls.take(id);
    cause_ = call.cause;
    schedule(node, Kind::local, now_, std::move(call.then), Unanswered{Unanswered::Reason::timeout, call.peer});
  }
  watch_deadline(node, earliest);
}

void Kernel::release(std::vector<Envelope>& waiting) {
  for (Envelope& envelope : std::exchange(waiting, {})) queue_.add(now_) = std::move(envelope);
}

void Kernel::start(NodeId id) {
  Node& node = node_of(id);
  invariant(!node.up, "only a stopped process starts");
  node.up = true;
  ++node.incarnation;
  hosts_[node.host].powered = true;
}

void Kernel::stop(Node& node) {
  node.up = false;
  node.paused_until = {};
  node.calls = {};
  node.calls_checked_at = Time::forever();
  node.parked.clear();
}

void Kernel::crash(NodeId id) {
  Node& dead = node_of(id);
  stop(dead);
  // The operating system closes its sockets, which is how peers learn of it long before any timeout.
  for (const Node& node : nodes_) {
    for (const SlotId call : node.calls.ids()) {
      if (node.calls.find(call)->peer == id)
        fail_call(dead, {node.id, node.incarnation, call}, Unanswered::Reason::reset);
    }
  }
}

void Kernel::power_off(HostId id) {
  Host& host = hosts_[id];
  host.powered = false;
  for (Resource* resource : {&host.cpu, &host.disk, &host.network_card}) resource->drop_all_work(now_);
  for (Node& node : nodes_) {
    if (node.host == id) stop(node);
  }
}

void Kernel::pause(NodeId id, Duration length) {
  Node& node = node_of(id);
  node.paused_until = now_ + length;
  schedule(node, Kind::resume, node.paused_until);
}

void Kernel::heal_network() {
  faults_ = {};
  release(held_);
}

std::int64_t Kernel::messages_sent(NodeId from, NodeId to) const {
  const std::vector<Link>& links = node_of(from).links;
  return index_of(to) < links.size() ? links[index_of(to)].messages : 0;
}

}  // namespace regionlab::sim
