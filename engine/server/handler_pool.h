// Handlers and the call queues before them, after HBase's SimpleRpcScheduler. A handler stays with one call from start
// to reply, also while it waits for a lock, a disk or the WAL; so one slow thing can occupy them all.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "engine/protocol/context.h"

namespace regionlab::server {

// A handler at work.
struct Handler {
  Caller caller;
  std::uint16_t queue = 0;  // which it turns to next
  bool for_meta = false;
};

// A handler has taken this call from its queue.
struct CallTaken {
  Handler handler;
  Message request;
};

class HandlerPool {
 public:
  HandlerPool() = default;
  HandlerPool(const ServerSettings& settings, bool for_meta);

  // The idle handler that takes the call in hand. Without one, the call is queued, or refused if its queue is full.
  std::optional<Handler> admit(Context& context, const Message& request, std::int64_t bytes);
  // Replies, and frees the handler for the next call of its queue.
  void finish(Context& context, const Handler& handler, Message answer, std::int64_t bytes);

  std::int64_t handlers(const ServerSettings& settings) const {
    return for_meta_ ? settings.meta_handlers : settings.handlers;
  }
  std::int64_t busy_handlers() const;
  std::int64_t queued_calls() const;

 private:
  struct QueuedCall {
    Caller caller;
    Message request;
    std::int64_t bytes = 0;
  };
  struct Queue {
    std::int64_t busy_handlers = 0;
    std::deque<QueuedCall> calls;
  };

  std::int64_t handlers_of_queue(const ServerSettings& settings, std::size_t queue) const;
  void refuse(Context& context, std::int64_t limit);

  bool for_meta_ = false;
  std::vector<Queue> queues_;
  std::int64_t queued_bytes_ = 0;
  Time quiet_until_;  // refusals come in floods, so only some are recorded
};

}  // namespace regionlab::server
