// Reads a scenario's `expect`.
#pragma once

#include "lab/scenario/document.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

// The workloads must have been read.
void read_expectations(const Node& expect, Scenario& scenario);

// Short enough for a run to have a few hundred frames, and for the windows of expectations to end where frames do.
Duration frame_interval_of(const Scenario& scenario);

}  // namespace regionlab
