// `regionlab shell`: a session on a terminal, or fed from a pipe or a script.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/text.h"

namespace regionlab {
class World;
class Journal;
class Run;
struct Scenario;
}  // namespace regionlab

namespace regionlab::cli {

struct ShellOptions {
  std::optional<std::string> script;  // a path; without one, standard input
  bool stops_at_error = false;        // -n
  Language language = Language::en;
  std::shared_ptr<const Scenario> scenario;  // that the cluster was started from, for `save`
};

// The world must hold a started cluster. Returns the exit status.
int run_shell(World& world, Journal& journal, const ShellOptions& options);
// The workloads and the timeline go on meanwhile.
int run_shell(Run& run, const ShellOptions& options);

}  // namespace regionlab::cli
