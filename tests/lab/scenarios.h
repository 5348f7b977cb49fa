// Scenarios written in a test.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "base/errors.h"
#include "lab/scenario/run.h"

namespace regionlab::test {

inline std::shared_ptr<const Scenario> scenario_of(const std::string& yaml,
                                                   const std::vector<std::string>& overrides = {},
                                                   const std::string& variant = {}) {
  return load_scenario(ScenarioSource{"test.yaml", yaml, variant, overrides});
}

inline Run finished_run(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed = 1) {
  Run run(scenario, seed);
  run.finish();
  return run;
}

inline double metric(const Verdict& verdict, const std::string& name) {
  return std::map<std::string, double>(verdict.metrics.begin(), verdict.metrics.end()).at(name);
}

inline const Outcome& check_named(const Verdict& verdict, const std::string& name) {
  return *std::ranges::find(verdict.checks, name, &Outcome::name);
}

// Most tests put their claims into the scenario's own `expect`.
inline Verdict passing(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed = 1) {
  Verdict verdict = finished_run(scenario, seed).verdict();
  std::string failures;
  for (const auto* outcomes : {&verdict.checks, &verdict.expectations}) {
    for (const Outcome& outcome : *outcomes)
      failures += outcome.failed() ? outcome.name + ": " + outcome.detail.en + "\n" : "";
  }
  CHECK_MESSAGE(verdict.passed, "seed ", seed, "\n", failures);
  return verdict;
}
inline Verdict passing(const std::string& yaml) { return passing(scenario_of(yaml)); }

// The message of the InputError that `attempt` throws.
inline std::string complaint(auto&& attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    CHECK(error.message().zh != error.message().en);
    return error.message().en;
  }
  return "no error";
}

}  // namespace regionlab::test
