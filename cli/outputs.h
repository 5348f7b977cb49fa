// The files that a command writes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/scenario/scenario.h"

namespace regionlab::cli {

struct Output {
  std::string_view option;          // such as "--junit"
  std::optional<std::string> path;  // nothing: it was not asked for
};

// For before the work begins. Throws InputError if an output cannot be written, or would replace an input, another
// output, or a YAML file.
void require_safe_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs);
// For an output that is itself YAML: throws only if it would replace an input.
void require_no_input(const Output& output, const std::vector<std::string>& inputs);

// The paths of the scenario, its answer and the files that it names.
std::vector<std::string> inputs_of(const ScenarioSource& source);

}  // namespace regionlab::cli
