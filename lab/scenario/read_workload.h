// Reads a scenario's `workloads`.
#pragma once

#include <memory>
#include <vector>

#include "lab/scenario/document.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {

struct ScenarioSource;

bool is_workload_key(std::string_view key);

// "20s..40s". Either end may be left out.
std::optional<Window> parse_window(std::string_view text);

std::vector<std::shared_ptr<const WorkloadSpec>> read_workloads(const Node& workloads, ScenarioSource& source,
                                                                const Settings& cluster, std::vector<Text>& notes);

}  // namespace regionlab
