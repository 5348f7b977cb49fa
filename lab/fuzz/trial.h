// One run of a plan, and what came of it. Whatever goes wrong in it is a result, not an exception.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/hash.h"
#include "lab/checks/outcome.h"
#include "lab/fuzz/plan.h"
#include "lab/fuzz/situations.h"

namespace regionlab::fuzz {

// Beside the checks, a run can fail in these ways.
inline constexpr std::string_view kInvariant = "invariant";  // the simulator found a fault in itself
inline constexpr std::string_view kEndless = "endless";
inline constexpr std::string_view kRefused = "refused";  // the scenario could not be run, or outgrew its memory limit

struct Breach {
  std::string check;
  Text detail;
  Duration time;  // the end of the run, if it showed only afterwards
  std::vector<Outcome::Clue> proof;
};

struct Tally {
  Digest digest;  // of the runs, in the order in which they were added
  std::int64_t steps = 0;
  std::int64_t operations = 0;
  std::int64_t faults = 0;  // those that struck
  std::vector<std::int64_t> situations = std::vector<std::int64_t>(fuzz::situations().size());

  void add(const Tally& more);
};

struct Trial {
  std::vector<Breach> breaches;  // the earliest first
  Tally tally;

  const Breach* find(std::string_view check) const;
};

Trial run_trial(Node document, const std::string& origin, std::int64_t most_steps);

}  // namespace regionlab::fuzz
