// All that a report says about one run, below its title.
#pragma once

#include <string>

#include "lab/results/result.h"

namespace regionlab::cli::html {

std::string run_section(const Run& run, const RunResult& result);

// The scenario's name, with its variant.
std::string title_of(const Scenario& scenario);
// Each is empty if there are none.
std::string failure_card(const RunResult& result);
std::string finding_cards(const RunResult& result);

}  // namespace regionlab::cli::html
