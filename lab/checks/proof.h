// Picks, out of a run's history, the few events that show how a promise came to be broken.
#pragma once

#include <vector>

#include "lab/checks/finding.h"
#include "lab/checks/outcome.h"
#include "lab/journal/journal.h"

namespace regionlab {

// The faults, recoveries and work on the scene's regions since it began; if they are many, the first and the last.
std::vector<Outcome::Clue> proof_of(const Scene& scene, const Journal& journal, Time zero);

}  // namespace regionlab
