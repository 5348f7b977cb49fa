// Why a design misses a claim, in words from which its author can learn.
#pragma once

#include "base/text.h"
#include "lab/results/result.h"

namespace regionlab::grading {

// What was measured against what was asked, for each part of a failed expectation that is at fault.
Text shortfall_of(const Outcome& failure, const RunResult& result, const Observed& observed);

// The plan of the query that it is about, or what the diagnosis found that bears on its metrics, with their
// usual cause. It may be empty.
Text explain(const Outcome& failure, const RunResult& result, const Observed& observed);

}  // namespace regionlab::grading
