// For whoever has judged a run already. The rest is in lab/scenario/recording.h.
#pragma once

#include <string>

#include "lab/results/result.h"

namespace regionlab {

// Replaces the file in one step, or leaves it as it was. Throws InputError.
void write_recording(const Ending& ending, const RunResult& result, const std::string& path);

}  // namespace regionlab
