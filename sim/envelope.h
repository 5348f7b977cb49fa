// A message on its way, to another process or to the sender's own future.
#pragma once

#include <cstdint>

#include "base/slots.h"
#include "base/units.h"
#include "sim/message.h"
#include "sim/node_id.h"

namespace regionlab::sim {

// The sender of a message, and where the reply goes if it was a call. Plain data: keep it to reply later.
struct Caller {
  NodeId node;
  Incarnation incarnation = 0;
  SlotId call = 0;  // 0: no reply is awaited
  Time deadline;
};

// The answer to a call that got no reply.
struct Unanswered {
  enum class Reason : std::uint8_t {
    refused,  // the host is up but the process is not
    reset,    // the process died while the call was open
    timeout,
  };
  Reason reason = Reason::timeout;
  NodeId peer;
};

struct Envelope {
  enum class Kind : std::uint8_t { local, remote, reply, call_deadline, resume };

  Kind kind = Kind::local;
  NodeId to;
  Incarnation incarnation = 0;  // of `to`
  EventId cause = 0;
  Caller from;
  Time sent;
  Message message;
  Message answer;  // if `message` continues a call, what came of it
};

}  // namespace regionlab::sim
