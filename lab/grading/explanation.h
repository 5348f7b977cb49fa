// Why a design misses a claim, in words from which its author can learn.
#pragma once

#include "base/text.h"
#include "lab/results/result.h"

namespace regionlab::grading {

// The plan of the query that the claim is about, or what the diagnosis found that bears on its metrics, with their
// usual cause. It may be empty.
Text explain(const Term& missed_claim, const RunResult& result, const Observed& observed);

}  // namespace regionlab::grading
