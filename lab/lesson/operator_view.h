// What a drill lets the learner see: as much as an operator would find in a real cluster's logs.
#pragma once

#include "engine/protocol/event.h"

namespace regionlab {

// No log tells of an injected fault, and only the simulator knows what its checks have found.
bool is_seen_by_operator(const Event& event);

}  // namespace regionlab
