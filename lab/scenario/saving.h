// Saves a run as a scenario file: what it started from, with every change worked in, and what was typed into it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

// `save 'FILE.yaml'`, alone on a line. The world writes no files, so a front end takes it out of what its user types.
struct SaveLine {
  std::size_t start = 0, end = 0;  // in the text, with its line feed
  std::string path;
};
std::optional<SaveLine> find_save_line(std::string_view typed);
std::string save_line_for(std::string_view path);

// These replace only a file that they wrote themselves, and return what to tell the user. They throw InputError.

// `regionlab run` replays it event for event. `inputs` are the run's own, and perhaps some that are yet to come.
Text save_run(const Run& run, const std::vector<Input>& inputs, const std::string& path);
// For a shell with a session of its own, which has gone on for `length`. Its commands start at the same times.
Text save_session(const Scenario& scenario, const std::vector<TypedEntry>& typed, Duration length,
                  const std::string& path);

}  // namespace regionlab
