// Lets an onlooker see every message and what became of it. A tracer belongs to no world, so a copy of a run never
// carries one along: it sees whatever this thread simulates for as long as its Tracing lasts.
#pragma once

#include <cstdint>

#include "sim/envelope.h"

namespace regionlab::sim {

enum class Fate : std::uint8_t {
  on_its_way,
  delivered,
  dropped,      // by the network, or with the power of its sender
  partitioned,  // it comes again if the network heals
  parked,       // its addressee is paused; it comes again when that resumes
  unclaimed,    // its addressee is dead
  too_late,     // a reply to a call that has timed out
};

class Tracer {
 public:
  // A message or a reply has left for another process.
  virtual void sent(const Envelope& envelope) = 0;
  // Of any envelope, also of one that a process sent to itself.
  virtual void met(const Envelope& envelope, Fate fate, Time now) = 0;

 protected:
  ~Tracer() = default;
};

class Tracing {
 public:
  explicit Tracing(Tracer& onlooker);
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing();
};

}  // namespace regionlab::sim
