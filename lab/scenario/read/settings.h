// Reads what the cluster is set to: `config_file`, `config` and `disable`.
#pragma once

#include <vector>

#include "lab/scenario/document.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

// Keys that are not simulated become one note.
void read_config(const Node& config, Settings& settings, std::vector<Text>& notes);

// The profile must have been read.
void read_settings(const Node& root, Scenario& scenario);
void read_disabled(const Node& root, Scenario& scenario);

}  // namespace regionlab
