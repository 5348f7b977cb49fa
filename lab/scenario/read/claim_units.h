// Catches an expectation that would hold only because of a slip in its units, such as "p99 < 50" or "p99 < 2MB".
#pragma once

#include "lab/scenario/expectation.h"

namespace regionlab {

// Throws InputError. A number's `word` must be the number as it was written.
void require_matching_units(const Term& claim);

}  // namespace regionlab
