// A process's connection to the coordinator: ZooKeeper's client library. It pings, moves to another member when its own
// falls silent, and repeats requests until they are answered. It learns of an expiry only when it reconnects.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "engine/coordinator/calls.h"
#include "engine/coordinator/znode.h"
#include "engine/protocol/context.h"

namespace regionlab::coordinator {

// Delivered to the process when its session has expired. The session does nothing more.
struct SessionExpired {};

class Session {
 public:
  void open(Context& context);
  // Ends the session at once, with its ephemeral nodes, if the coordinator can be reached. For just before exit().
  void close(Context& context);
  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  // Creates the node unless it exists; Znode::owned tells who won.
  void create_ephemeral(Context& context, std::string path, Bytes data, Message then);
  void set(Context& context, std::string path, Bytes data, Message then);
  void remove(Context& context, std::string path, Message then);
  // `then` arrives now, and again after each change to the node or to its list of children, with the Znode as it is.
  void watch(Context& context, std::string path, Message then);

 private:
  enum class State : std::uint8_t { closed, connecting, connected };

  struct Pending {
    Request request;
    Message then;
  };
  struct Watch {
    std::string path;
    Message then;
    std::optional<Znode> last_seen;
  };
  struct ConnectDue {
    ConnectionId connection = 0;
  };
  struct Answered {
    ConnectionId connection = 0;
  };

  void on(Context& context, const ConnectDue& due);
  void on(Context& context, const Answered& answered);
  void on(Context& context, const Notice& notice);
  void on(Context& context, const Disconnected& disconnected);
  void on_connected(Context& context, const Connected& connected);
  void on_pong(Context& context, const Pong& pong);
  void ping(Context& context, Duration hold);
  void on_request_answered(Context& context);
  void enqueue(Context& context, Request request, Message then);
  void send_first_request(Context& context);
  void reconnect(Context& context);
  Duration silence_limit() const { return timeout_ * 2 / 3; }

  State state_ = State::closed;
  NodeId member_;
  ConnectionId connection_ = 0;
  std::size_t members_tried_ = 0;  // since the last connection that worked
  Duration timeout_;               // as granted; zero until there is a session
  Time last_pong_;
  std::uint32_t notices_seen_ = 0;
  std::uint32_t notices_announced_ = 0;
  std::vector<Pending> pending_;  // one is sent at a time, which keeps them in order
  std::vector<Watch> watches_;
};

}  // namespace regionlab::coordinator
