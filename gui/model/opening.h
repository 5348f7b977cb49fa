// From a Choice to a run that is ready to be shown.
#pragma once

#include "base/errors.h"
#include "gui/model/job.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Opened {
  Choice choice;
  Timeline timeline;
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

// Runs the scenario again from its start, with the same inputs, so that it shares nothing with the run on show.
Verdict judge_afresh(const ScenarioSource& source, std::uint64_t seed, const std::vector<Input>& inputs, JobState& job);

}  // namespace regionlab::gui
