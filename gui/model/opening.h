// From a Choice to a run that is ready to be shown.
#pragma once

#include "base/errors.h"
#include "gui/model/background/job.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Opened {
  Choice choice;
  Timeline timeline;
  Chronicle chronicle;  // of its current branch, or of a beginning of that
};

// This release does not replay the recording as it was recorded, so only its stored history can be shown.
struct OutdatedRecording : InputError {
  using InputError::InputError;
};

// A cluster with nothing in it yet.
inline constexpr std::string_view kSandbox = "sandbox";

bool is_recording(const Choice& choice);
// A recording is played through, to see that it still replays. These two throw InputError.
Opened open_choice(const Choice& choice, JobState& job);
Opened open_choice(const Choice& choice);
// The choice that would open this run's scenario again.
Choice choice_of(const Run& run);

}  // namespace regionlab::gui
