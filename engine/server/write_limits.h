// The memory limits that a write meets: back-pressure before it, and a flush after it. Meta is never held back.
#pragma once

#include <optional>

#include "engine/server/server_state.h"

namespace regionlab::server {

// Whether all the server's memstores together are at the high mark. The handler then waits, and the client hears
// nothing.
bool must_wait_for_memory(Context& context, ServerState& server, const Region& region);
void resume_writes_if_possible(Context& context, ServerState& server);

// RegionTooBusyException, if this region alone holds several times its flush size.
std::optional<Failure> refuse_if_too_busy(Context& context, ServerState& server, Region& region);

void request_flush_if_due(Context& context, ServerState& server, Region& region);
void relieve_memory_if_due(Context& context, ServerState& server);

}  // namespace regionlab::server
