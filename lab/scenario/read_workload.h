// Reads a scenario's `workloads`, and the `config` that they and the cluster take.
#pragma once

#include <memory>
#include <vector>

#include "lab/scenario/document.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

struct ScenarioSource;

// Keys that are not simulated become one note.
void read_config(const Node& config, Settings& settings, std::vector<Text>& notes);

// "20s..40s". Either end may be left out.
std::optional<Window> parse_window(std::string_view text);

std::vector<std::shared_ptr<const WorkloadSpec>> read_workloads(const Node& workloads, ScenarioSource& source,
                                                                const Settings& cluster, std::vector<Text>& notes);

}  // namespace regionlab
