// Reads what is done to the cluster: the shell lines of `setup`, `timeline` and `typed`.
#pragma once

#include "lab/scenario/document.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

// One text, or a list of lines. The files that it imports join the source.
Script read_script(const Node& node, ScenarioSource& source);

void read_timeline(const Node& timeline, Scenario& scenario);
void read_typed(const Node& typed, Scenario& scenario);

}  // namespace regionlab
