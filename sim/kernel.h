// Virtual time, and the processes, hosts and links that live in it. The kernel runs no code of theirs: its owner takes
// each due envelope with step() and hands it to the addressee, which acts through send(), call() and their kin.
//
// There are no callbacks, which could not be copied. To continue later, a process names a message, `then`, that it
// wants back when the timer, the processor, the disk or the peer is done.
#pragma once

#include <cstdint>
#include <vector>

#include "base/hash.h"
#include "base/random.h"
#include "base/slots.h"
#include "sim/event_queue.h"
#include "sim/host.h"
#include "sim/network_faults.h"

namespace regionlab::sim {

class Kernel {
 public:
  Kernel(std::uint64_t seed, const Hardware& hardware) : seed_(seed), hardware_(hardware) {}

  // Building
  HostId add_host();
  NodeId add_node(std::uint16_t group, HostId host);  // not yet started
  void set_hardware(const Hardware& hardware);

  // Running
  Time now() const { return now_; }
  Time next_time() const { return queue_.next_time(); }
  // Moves to next_time(). False if what fell due is not for a process to handle, as when its addressee is dead.
  bool step(Envelope& delivered);
  // Moves to a time before next_time().
  void idle_until(Time time) { now_ = std::max(now_, time); }
  // Lets the owner act in a node's name between steps.
  void act_as(NodeId node, EventId cause);

  // For the process that is handling a message
  NodeId self() const { return self_; }
  EventId cause() const { return cause_; }
  void set_cause(EventId cause) { cause_ = cause; }
  Random& random() { return nodes_[self_index_].random; }

  void send(NodeId to, Message message, std::int64_t bytes);
  // `then` comes back exactly once, with the reply or an Unanswered as its answer.
  void call(NodeId to, Message request, std::int64_t bytes, Duration timeout, Message then);
  void reply(const Caller& caller, Message answer, std::int64_t bytes);
  void after(Duration delay, Message then, Message answer = {});
  // These queue for the host's hardware and return how long it will be until the work is done.
  Duration use_cpu(Duration work) { return own_host().cpu.serve(now_, work) - now_; }
  Duration use_disk(std::int64_t seeks, std::int64_t bytes);

  // Faults
  void start(NodeId node);  // also powers its host
  void crash(NodeId node);
  void power_off(HostId host);  // its processes vanish without a word to their peers
  void pause(NodeId node, Duration length);
  NetworkFaults& network_faults() { return faults_; }
  void heal_network();
  Host& host(HostId id) { return hosts_[id]; }

  // Looking
  std::size_t group_size(std::uint16_t group) const { return group < groups_.size() ? groups_[group].size() : 0; }
  bool is_up(NodeId node) const { return node_of(node).up; }
  bool is_paused(NodeId node) const { return node_of(node).paused_until > now_; }
  Incarnation incarnation(NodeId node) const { return node_of(node).incarnation; }
  HostId host_of(NodeId node) const { return node_of(node).host; }
  const Host& host(HostId id) const { return hosts_[id]; }
  const NetworkFaults& network_faults() const { return faults_; }
  const EventQueue& queue() const { return queue_; }
  std::int64_t messages_sent(NodeId from, NodeId to) const;
  // Of the last reply that step() delivered: the Caller::call that its request carried.
  SlotId answered_call() const { return answered_call_; }
  std::int64_t steps() const { return steps_; }
  const Digest& digest() const { return digest_; }
  Digest& digest() { return digest_; }

 private:
  struct OpenCall {
    NodeId peer;
    EventId cause = 0;
    Time deadline;
    Message then;
  };
  struct Link {
    Time last_arrival;  // a connection keeps its messages in order
    std::int64_t messages = 0;
  };
  struct Node {
    NodeId id;
    HostId host = 0;
    Incarnation incarnation = 0;
    bool up = false;
    Time paused_until;
    Random random;
    Random link_random;
    std::vector<Link> links;  // by the index of the addressee
    Slots<OpenCall> calls;
    Time calls_checked_at = Time::forever();  // one timer watches all their deadlines
    std::vector<Envelope> parked;             // while it is paused
  };
  struct Parcel {
    Envelope::Kind kind = Envelope::Kind::remote;
    NodeId to;
    Incarnation incarnation = 0;
    SlotId call = 0;
    Time deadline;
    std::int64_t bytes = 0;
  };

  std::uint32_t index_of(NodeId node) const { return groups_[node.group][node.number - 1]; }
  const Node& node_of(NodeId node) const { return nodes_[index_of(node)]; }
  Node& node_of(NodeId node) { return nodes_[index_of(node)]; }
  Host& own_host() { return hosts_[nodes_[self_index_].host]; }

  void schedule(Node& node, Envelope::Kind kind, Time due, Message message = {}, Message answer = {});
  void transmit(Node& sender, const Parcel& parcel, Message&& message);
  bool reaches_process(Node& addressee, Envelope& envelope);
  bool finish_call(Node& node, Envelope& reply);
  void fail_call(Node& peer, const Caller& caller, Unanswered::Reason reason);
  void watch_deadline(Node& node, Time deadline);
  void expire_calls(Node& node);
  void release(std::vector<Envelope>& waiting);
  void stop(Node& node);

  std::uint64_t seed_;
  Hardware hardware_;
  Time now_;
  EventQueue queue_;
  std::vector<Host> hosts_;
  std::vector<Node> nodes_;
  std::vector<std::vector<std::uint32_t>> groups_;  // indexes into nodes_
  NetworkFaults faults_;
  std::vector<Envelope> held_;  // at a partition

  NodeId self_;
  std::uint32_t self_index_ = 0;
  EventId cause_ = 0;
  SlotId answered_call_ = 0;
  std::int64_t steps_ = 0;
  Digest digest_;
};

}  // namespace regionlab::sim
