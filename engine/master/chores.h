// What the active master does periodically: CatalogJanitor, the cleaners of oldWALs and the archive, and the balancer.
#pragma once

#include <cstdint>

#include "engine/master/services.h"

namespace regionlab::master {

void start_chores(Context& context);
// True if the message was a chore's timer.
bool receive_chore(Context& context, Services& master, const Message& message);

// Starts to clear away the parents of splits and merges that no reference needs any more, and says how many.
std::int64_t run_janitor(Context& context, Services& master);
void run_cleaners(Context& context);

}  // namespace regionlab::master
