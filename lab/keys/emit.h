// A study as a scenario, to see the same keys on a running cluster and go on from there.
#pragma once

#include <string>

#include "base/text.h"
#include "lab/keys/study.h"

namespace regionlab::keys {

inline constexpr std::string_view kTable = "records";

// The best design is its base, and each other one a variant. `path` is where it will be saved.
std::string scenario_of(const Study& study, const std::string& path, Language language);

}  // namespace regionlab::keys
