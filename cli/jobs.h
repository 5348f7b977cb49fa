// From a command line's scenarios, variants and seeds to the runs that they ask for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lab/scenario/scenario.h"

namespace regionlab {
class BaseRuns;
}

namespace regionlab::cli {

inline constexpr std::int64_t kMaxRuns = 1'000'000;

struct Selection {
  std::vector<std::string> scenarios;
  std::vector<std::string> variants;  // names, "base" or "all"; none: the base
  std::optional<std::string> seeds;   // "7" or "1..20"; nothing: each scenario's own
  std::vector<std::string> overrides;
  std::vector<std::string> disabled;
  std::optional<std::string> answer;  // a path
};

struct Job {
  std::shared_ptr<const Scenario> scenario;
  std::uint64_t seed = 0;
  std::shared_ptr<BaseRuns> base_runs;  // of all variants of its scenario
};

// By scenario, then variant, then seed. Everything is loaded before anything runs, so that a slip in the last file
// costs no time.
std::vector<Job> plan_jobs(const Selection& selection);
// The files that they read.
std::vector<std::string> inputs_of(const std::vector<Job>& jobs);

// Throws InputError if there would be more than kMaxRuns.
void require_few_enough(std::int64_t runs, std::int64_t and_more);

}  // namespace regionlab::cli
