// The keys of a lesson's front matter and `yaml` blocks. All of these throw InputError.
#pragma once

#include "lab/lesson/lesson.h"
#include "lab/scenario/document.h"

namespace regionlab::lesson {

// Follows which scenario a lesson is on, since a step that names only a variant means that scenario's.
class SetupReader {
 public:
  explicit SetupReader(const Node& front_matter);

  const Setup& current() const { return current_; }
  // Nothing unless the keys ask for a fresh run.
  std::optional<Setup> read(const Node& keys);

 private:
  Setup scenario_;  // as it was named last, with the changes and the seed that were given there
  Setup current_;
};

Cue read_cue(const Node& keys);
// All but its setup.
Action read_action(const Node& keys);
void read_conditions(const Node& keys, Goal& goal);
Attempt read_attempt(const Node& node);
void require_sound_script(std::string_view script, const Node& where, std::size_t first_line);

// On one line.
std::string to_flow_yaml(const Node& node);
// As --set takes it.
std::string to_override(const Node& value);

}  // namespace regionlab::lesson
