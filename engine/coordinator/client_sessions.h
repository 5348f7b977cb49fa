// The ZooKeeper sessions of an application that makes a new HBase Connection for each request. They own no znode and
// watch none, but opening and closing one is a write to the member's log, and a member takes only so many connections
// from one host.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/protocol/context.h"

namespace regionlab::coordinator {

struct ClientSession {
  NodeId member;
  std::uint64_t id = 0;
};

// Answered with Done or Disconnected.
struct OpenClientSession {
  std::uint64_t id = 0;
};
struct CloseClientSession {
  std::uint64_t id = 0;
};

// Answered with the ClientSession, or with a Failure once every member has been tried.
void open_client_session(Context& context, Message then);
void close_client_session(Context& context, const ClientSession& session);
// True if the message was the library's own.
bool receive_for_client_session(Context& context, const Message& message);

}  // namespace regionlab::coordinator
