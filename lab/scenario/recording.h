// A run saved as an SQLite file: what is needed to replay it, digests by which to tell that the replay is faithful, and
// its events for anyone to query. docs/reference/recordings.md describes the tables. It never holds a World.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

struct Recording {
  struct Checkpoint {
    Duration time;
    std::string digest;
  };

  std::string program_version;
  ScenarioSource source;
  std::uint64_t seed = 0;
  std::vector<Input> inputs;
  Moment end;
  std::vector<Checkpoint> digests;  // one for each frame of metrics
};

// Replaces the file in one step, or leaves it as it was. These two throw InputError.
void write_recording(const Run& run, const std::string& path);
Recording read_recording(const std::string& path);

// Runs it to its end, with its inputs.
Run replay(const Recording& recording);
// When the run, as far as it has come, first differs from what was recorded.
std::optional<Duration> first_divergence(const Recording& recording, const Run& run);

}  // namespace regionlab
