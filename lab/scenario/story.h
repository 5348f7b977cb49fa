// The short story of a run: its headline events with repeats folded, its marks, and what its timeline printed.
#pragma once

#include <cstdint>
#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

struct StoryLine {
  enum class Kind : std::uint8_t { event, fault, alarm, mark, command, output };

  Duration time;
  Kind kind = Kind::event;
  Text words;
  std::int64_t repeats = 0;  // later ones of its kind that it stands for
  Duration last_repeat;
};

// " (and 12 more like it, until 58.2 s)"
Text wording_of_repeats(const StoryLine& line);

// In order of time.
std::vector<StoryLine> story_of(const Run& run);

}  // namespace regionlab
