// A running cluster with a shell on it, for tests that read as stories in the shell's own words.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/config/configure.h"
#include "lab/shell/session.h"
#include "lab/world/cluster.h"

namespace regionlab::test {

struct LabOptions {
  std::uint64_t seed = 1;
  Profile profile = Profile::production;
  ClusterShape shape;
  std::map<std::string, std::string> settings;
};

// A copy is a branch: it carries on by itself.
class Lab {
 public:
  explicit Lab(const LabOptions& options = {});
  Lab(const Lab&) = default;
  // Fails the test if any event of the run cannot be told in both languages.
  ~Lab();

  // What the text prints, with each run of spaces made one. An error fails the test.
  std::string run(std::string_view text);
  // The same, but it goes on after an error, whose lines start with "ERROR: ".
  std::string try_run(std::string_view text);

  // Hands the text to the shell and returns at once, for a test that steps the world itself.
  void start(std::string_view text);
  // Steps until the shell is idle, and gives what it has printed since start().
  std::string finish();

  void run_for(Duration length) { world.run_until(world.now() + length, journal); }
  std::size_t count(std::string_view event_kind) const { return journal.events_of_kind(event_kind).size(); }
  const shell::Session& session() const { return world.process<shell::Session>(shell); }

  World world;
  Journal journal;
  NodeId shell;

 private:
  std::size_t lines_seen_ = 0;
  std::int64_t inputs_given_ = 0;
};

}  // namespace regionlab::test
