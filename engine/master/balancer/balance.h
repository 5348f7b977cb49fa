// One run of the balancer, over all tables together: it looks, explains itself in an event, and starts the moves.
#pragma once

#include "engine/master/services.h"

namespace regionlab::master {

// With `force` it runs although regions are in transition, unless hbase:meta is one of them.
BalancerRan balance(Context& context, Services& master, bool force);

}  // namespace regionlab::master
