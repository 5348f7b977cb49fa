// What those who type into a run need to know of its console.
#pragma once

#include "lab/scenario/run.h"

namespace regionlab {

// Whether it is still at a command.
bool is_console_busy(const Run& run);

}  // namespace regionlab
