// From what a lesson says of its scenario, and what the learner has edited, to the scenario itself.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lab/lesson/lesson.h"
#include "lab/scenario/scenario.h"

namespace regionlab::lesson {

// All of these throw InputError.
std::shared_ptr<const Scenario> scenario_of(const Lesson& lesson, const Setup& setup);
std::shared_ptr<const Scenario> edited(const Scenario& scenario, std::span<const Edit> edits);

// What these paths hold in the scenario, with its variant, overrides and answer; empty where they hold nothing.
std::vector<Edit> values_at(const Scenario& scenario, std::span<const std::string> paths);
// For people. Nothing unless the key is a setting that is simulated.
std::optional<std::string> value_of_setting(Settings settings, std::string_view key);

// The edits, as the file that `regionlab grade` takes.
Answer as_answer(std::span<const Edit> edits);
// A message about a line of that file, with the edit's path in place of the line.
Text naming_edits(Text message, std::span<const Edit> edits);

// Those in the folder that is named like a challenge's scenario and lies beside it.
struct SampleAnswers {
  Answer model;  // model.yaml
  std::vector<Answer> failing;
};
SampleAnswers sample_answers(const Scenario& challenge);

}  // namespace regionlab::lesson
