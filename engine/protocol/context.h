// All that a process can see and do while it handles one message. See sim/kernel.h for `then`.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/random.h"
#include "engine/config/settings.h"
#include "engine/model/cell.h"
#include "engine/model/failure.h"
#include "engine/protocol/event.h"
#include "engine/protocol/nodes.h"
#include "sim/kernel.h"

namespace regionlab {

namespace dfs {
class FileSystem;
}

using sim::Caller;

enum class Safeguard : std::uint8_t;  // see safeguard.h

// The size on the wire of a message that carries no data to speak of.
inline constexpr std::int64_t kSmallMessage = 100;

// The reply to a request that has nothing to say but that it succeeded.
struct Done {};

// Set if the answer is a Failure, or the call got no reply.
std::optional<Failure> failure_of(const Message& answer);

// What lies outside every process.
struct Surroundings {
  sim::Kernel& kernel;
  dfs::FileSystem& files;
  const Settings& settings;
  const std::vector<Safeguard>& disabled;
  Timestamp epoch;  // the clock at the simulation's time zero
  EventId& last_event;
  EventSink& events;
};

class Context {
 public:
  Context(const Surroundings& surroundings, const sim::Envelope& envelope)
      : around_(surroundings), envelope_(envelope) {}

  NodeId self() const { return around_.kernel.self(); }
  Time now() const { return around_.kernel.now(); }
  Timestamp clock() const { return around_.epoch + now().millis(); }
  Random& random() { return around_.kernel.random(); }
  const Settings& settings() const { return around_.settings; }
  const Costs& costs() const { return around_.settings.costs; }
  // False if it has been switched off. The system tables keep theirs, so that the master can still run the cluster.
  bool upholds(Safeguard safeguard) const;
  bool upholds(Safeguard safeguard, const RegionInfo& region) const;
  // The namenode's part of HDFS, which answers at once. Moving bytes takes a dfs::Client.
  dfs::FileSystem& files() { return around_.files; }
  // How many were ever configured, dead or alive.
  std::size_t count(Role role) const { return around_.kernel.group_size(static_cast<std::uint16_t>(role)); }

  // The message in hand
  const Caller& caller() const { return envelope_.from; }
  Time sent() const { return envelope_.sent; }
  const Message& answer() const { return envelope_.answer; }
  template <typename Answer>
  const Answer* answer() const {
    return envelope_.answer.as<Answer>();
  }
  std::optional<Failure> failure() const { return failure_of(answer()); }

  // Acting
  void send(NodeId to, Message message, std::int64_t bytes = kSmallMessage) {
    around_.kernel.send(to, std::move(message), bytes);
  }
  void call(NodeId to, Message request, Duration timeout, Message then, std::int64_t bytes = kSmallMessage) {
    around_.kernel.call(to, std::move(request), bytes, timeout, std::move(then));
  }
  void reply(const Caller& to, Message answer, std::int64_t bytes = kSmallMessage) {
    around_.kernel.reply(to, std::move(answer), bytes);
  }
  void reply(Message answer) { reply(caller(), std::move(answer)); }
  // Timers cannot be cancelled: give `then` an id by which to tell that it is stale.
  void after(Duration delay, Message then) { around_.kernel.after(delay, std::move(then)); }
  void compute(Duration work, Message then) { after(around_.kernel.use_cpu(work), std::move(then)); }
  // Queues for the host's disk, and returns how long until it is done.
  Duration use_disk(std::int64_t seeks, std::int64_t bytes) { return around_.kernel.use_disk(seeks, bytes); }
  // How a library inside the process hands back a result: `then` arrives next, with this answer.
  void complete(Message then, Message answer = Done{}) { around_.kernel.after({}, std::move(then), std::move(answer)); }
  // Ends the process. Do nothing more in this handler.
  void exit() { around_.kernel.crash(self()); }

  // Telling why. An event becomes the cause of whatever this handler records or sends afterwards.
  EventId record(std::string_view kind, std::vector<Field> fields = {});
  EventId cause() const { return around_.kernel.cause(); }
  void set_cause(EventId cause) { around_.kernel.set_cause(cause); }
  EventSink& event_sink() { return around_.events; }
  // Makes a result part of the run's digest.
  Digest& digest() { return around_.kernel.digest(); }

  // Only for the coordinator, whose members' own traffic is not simulated.
  bool is_running(NodeId node) const { return around_.kernel.is_up(node) && !around_.kernel.is_paused(node); }
  bool is_blocked(NodeId from, NodeId to) const { return around_.kernel.network_faults().blocks(from, to); }

 private:
  const Surroundings& around_;
  const sim::Envelope& envelope_;
};

}  // namespace regionlab
