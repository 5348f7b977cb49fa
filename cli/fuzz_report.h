// How `regionlab fuzz` tells what it found. Nothing here depends on the time taken or on the number of threads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/report.h"
#include "lab/fuzz/fuzzer.h"

namespace regionlab::cli {

struct FuzzFailure {
  std::uint64_t seed = 0;
  fuzz::Finding finding;
  std::string path;
};

struct FuzzSummary {
  std::int64_t seeds = 0;
  fuzz::Tally tally;
  std::vector<FuzzFailure> failures;
};

// As soon as it is found.
std::string failure_report(const FuzzFailure& failure, const Style& style);
// The situations, the shortest story in full, and the totals.
std::string summary_report(const FuzzSummary& summary, const Style& style);
std::string json_report(const FuzzSummary& summary, Language language);

}  // namespace regionlab::cli
