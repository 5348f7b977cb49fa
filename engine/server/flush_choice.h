// Which region to flush, which of its stores, and how to tell why.
#pragma once

#include <vector>

#include "engine/server/requests.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

constexpr bool is_automatic(FlushCause cause) { return cause <= FlushCause::memory_pressure; }

// A store whose files hold up the region's flush, or null.
const store::Store* store_with_too_many_files(const Region& region);

bool is_due_for_periodic_flush(const Region& region, Timestamp clock);

// The largest region without too many files, unless the largest of all is more than twice its size. Null if none can be
// flushed now.
const Region* region_to_relieve_memory(const ServerState& server);

// Positions of the stores to freeze. Empty ones are left out.
std::vector<std::size_t> stores_to_freeze(const Region& region, const FlushWanted& wanted, Timestamp clock);

// The fields `region` and `why` of a flush's events, and the numbers behind `why`.
std::vector<Field> explain_flush(Context& context, const ServerState& server, const Region& region, FlushCause cause);

}  // namespace regionlab::server
