// What the parts of a region server ask of each other. They are messages, so that no part needs to know another.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/model/region_info.h"
#include "engine/protocol/event.h"
#include "sim/message.h"

namespace regionlab::server {

enum class FlushCause : std::uint8_t {
  // The server's own, which wait for a flusher thread.
  region_size,
  periodic,
  too_many_wals,
  memory_pressure,
  // These run at once, on the thread of whoever asked.
  user,
  preclose,
  close,
  snapshot,
  bulk_load,
  split_point,
  replay,
};

// `then`, if there is one, is answered with Flushed or a Failure.
struct FlushWanted {
  RegionId region;
  FlushCause cause = FlushCause::user;
  std::optional<Bytes> family;
  SequenceId pinned_up_to = 0;  // with too_many_wals: flush the stores that hold edits this old
  Message then;
};
struct Flushed {
  SequenceId flush_id = 0;
};

struct MemoryPressure {};

// Any store of the region that needs it.
struct CompactionWanted {
  RegionId region;
  Reason why;
};
struct CompactionsCancelled {
  RegionId region;
};

// A real server that wakes up deposed goes on serving for about this long before it starts to abort.
inline constexpr Duration kTimeToRealize = 40_ms;

struct AbortWanted {
  Reason why;
};

}  // namespace regionlab::server
