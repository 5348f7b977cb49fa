// Whether a cluster has come to rest after a fault, and is whole.
#pragma once

#include "engine/master/master.h"
#include "tests/support/lab.h"

namespace regionlab::test {

// Null while there is none, or it is still starting.
const master::Master* working_master(const World& world);

// A master works and has nothing to do, it is right about its servers, and every shell is idle.
bool is_calm(const World& world);
// Fails the test if that takes an hour.
void run_until_calm(Lab& lab);

// Looks at what the servers really hold, whatever the master believes.
void require_regions_to_tile(const World& world);

}  // namespace regionlab::test
