// From a Choice to a run that is ready to be shown.
#pragma once

#include <optional>

#include "gui/model/workspace.h"
#include "lab/scenario/recording.h"

namespace regionlab::gui {

struct Opened {
  Choice choice;
  Timeline timeline;
  std::optional<Recording> recording;  // that the timeline replays
};

bool is_recording(const Choice& choice);
// Throws InputError.
Opened open_choice(const Choice& choice);
// The choice that would open this run's scenario again.
Choice choice_of(const Run& run);

}  // namespace regionlab::gui
