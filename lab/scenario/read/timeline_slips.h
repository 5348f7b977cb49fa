// Finds the mistakes in a timeline that can be seen without running it: a misspelt command, constant, node, table or
// setting, a missing argument, a bad duration. They would otherwise show only when their time has come, or never.
//
// It judges only what is written out. Names that Ruby computes, and commands that may fail, are left to the run.
#pragma once

#include "lab/scenario/scenario.h"

namespace regionlab {

// Throws InputError. All but the expectations must have been read.
void require_sound_timeline(const Scenario& scenario);

}  // namespace regionlab
