#include "gui/model/opening.h"

#include "base/strings.h"

namespace regionlab::gui {

bool is_recording(const Choice& choice) { return !choice.text && to_lower(choice.source).ends_with(".db"); }

Opened open_choice(const Choice& choice) {
  std::optional<Recording> recording;
  if (is_recording(choice)) recording = read_recording(choice.source);
  ScenarioSource source = recording ? recording->source : choice.text ? *choice.text : find_scenario(choice.source);
  if (!choice.variant.empty()) source.variant = choice.variant;
  source.overrides.append_range(choice.overrides);
  source.disabled.append_range(choice.disabled);
  const auto scenario = load_scenario(source);
  const Run run(scenario, choice.seed.value_or(recording ? recording->seed : scenario->seed));

  // A recording's inputs were given to one variant and seed, and mean nothing to another.
  const bool replays = recording && source.variant == recording->source.variant &&
                       run.world().seed() == recording->seed && choice.overrides.empty() && choice.disabled.empty();
  if (!replays) return {choice, Timeline(run)};
  return {choice, Timeline(run, recording->inputs), std::move(recording)};
}

Choice choice_of(const Run& run) {
  const ScenarioSource& source = run.scenario().source;
  return {.source = source.origin, .seed = run.world().seed(), .text = source, .plays = false};
}

}  // namespace regionlab::gui
