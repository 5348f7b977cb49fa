// What passes between the coordinator and its client libraries. A session is named by the life of the process that
// holds it, so no message carries a session id.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "base/units.h"
#include "engine/coordinator/znode.h"

namespace regionlab::coordinator {

// Drawn at random for each connection. Both sides ignore what belongs to another, or to an earlier life of the process.
using ConnectionId = std::uint64_t;

// How long a client waits for one member: so long that it can try them all within a session's timeout.
constexpr Duration connect_timeout(Duration session_timeout, std::size_t members) {
  return std::max(session_timeout / static_cast<std::int64_t>(members), 1_s);
}

// Answered with Connected, UnknownSession or Disconnected.
struct Connect {
  ConnectionId connection = 0;
  Duration timeout;
  bool resume = false;
};
struct Connected {
  Duration timeout;
};
struct UnknownSession {};
// The member has closed the connection, or has no quorum to open one with.
struct Disconnected {
  ConnectionId connection = 0;
};

// The member holds each ping until the next is due, and the client sends that at once. So a call is always
// open, and the client sees a member die as soon as it would see a socket close.
struct Ping {
  ConnectionId connection = 0;
  Duration hold;
};
struct Pong {
  std::uint32_t notices_sent = 0;
};

// Answered with the Znode. Safe to repeat.
struct Request {
  enum class Kind : std::uint8_t { create_ephemeral, set, remove, watch };

  Kind kind = Kind::watch;
  std::string path;
  Bytes data;
  ConnectionId connection = 0;
};

// The state of a watched znode. Notices are numbered from 1 on each connection, so that a lost one is missed.
struct Notice {
  ConnectionId connection = 0;
  std::uint32_t number = 0;
  Znode znode;
};

struct CloseSession {};

// Needs no session. Answered with the Znode or Disconnected.
struct ReadZnode {
  std::string path;
};

}  // namespace regionlab::coordinator
