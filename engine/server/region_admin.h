// Requests about one region that begin with a flush: flush itself, snapshot, bulk load and the search for a split row.
#pragma once

#include "engine/server/compactor.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

bool receive_region_admin(Context& context, ServerState& server, const Compactor& compactor, const Message& message);

}  // namespace regionlab::server
