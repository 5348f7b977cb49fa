// Carries out interventions.
#pragma once

#include "lab/world/intervention.h"
#include "lab/world/world.h"

namespace regionlab {

// Between steps. Returns the answer that InterventionRequest describes.
Message intervene(World& world, Journal& journal, const Intervention& intervention);

}  // namespace regionlab
