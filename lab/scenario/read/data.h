// Reads a workload's `data`: the file that its records come from, and how fast they are played.
#pragma once

#include "lab/scenario/document.h"
#include "lab/scenario/scenario.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

// The workload's mix and pace must have been read.
void read_data(const Node& data, ScenarioSource& source, WorkloadSpec& spec);

// For each workload whose file is played too slowly to end before the run does.
std::vector<Text> notes_on_unplayed_data(const Scenario& scenario);

}  // namespace regionlab
