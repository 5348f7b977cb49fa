// Why a design misses a claim, in words from which its author can learn.
#pragma once

#include "base/text.h"
#include "lab/results/result.h"

namespace regionlab::grading {

// What the diagnosis found that bears on the claim's metrics, or else their usual cause. It may be empty.
Text explain(const Term& missed_claim, const RunResult& result);

}  // namespace regionlab::grading
