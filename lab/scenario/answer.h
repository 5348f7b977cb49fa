// Applies an answer to a scenario. What counts is what it changes, not how it is written: by flat paths, by nested
// keys, or as a copy of the whole scenario.
#pragma once

#include <string>
#include <vector>

#include "lab/scenario/document.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

// These two throw InputError.
std::vector<std::string> read_editable(const Node& scenario);
// Refuses any change outside the `editable` paths.
void apply_answer(Node& scenario, const Answer& answer);

// Whether the answer has changed this part of the scenario.
bool owes_to(const Node& part, const Answer& answer);

}  // namespace regionlab
