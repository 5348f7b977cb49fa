// Serves the requests of master_calls.h. What can be judged at once is; what depends on a table's state is judged by
// the procedure, once it holds the table's lock.
#pragma once

#include "engine/master/services.h"

namespace regionlab::master {

// Replies to the caller in hand.
void serve(Context& context, Services& master, const MasterCall& call);

}  // namespace regionlab::master
