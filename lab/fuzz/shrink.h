// Turns a plan that fails into the smallest that it can find which fails the same check.
#pragma once

#include <cstdint>
#include <string>

#include "lab/fuzz/trial.h"

namespace regionlab::fuzz {

struct Failing {
  Plan plan;
  Breach breach;
};

// The result's plan has its failure_time.
Failing shrink(Failing failing, const std::string& origin, std::int64_t most_steps);

}  // namespace regionlab::fuzz
