// What is left of a run once it has been judged and its world is gone. It is small, so thousands may be kept.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lab/diagnosis/diagnosis.h"
#include "lab/scenario/ending.h"

namespace regionlab {

struct QuerySpec;

struct RunResult {
  RunResult(std::shared_ptr<const Scenario> of, const Ending& ending, Verdict judged);

  // "wal-replay +twice, seed 7"
  Text label() const;
  // Of an outcome in its own verdict. Null for a check, and for a timeline's `shows`.
  const Expectation* expectation_of(const Outcome& outcome) const;
  // What failed of an expectation's claim: all of it, or some of the parts that `and` joins. Empty where the above is
  // null.
  std::span<const Term* const> faults_in(const Outcome& failure) const;
  // The checks, and then the expectations, that fail the run.
  std::vector<const Outcome*> failures() const;

  std::shared_ptr<const Scenario> scenario;
  std::uint64_t seed;
  std::string digest;
  Duration duration;
  std::int64_t steps;
  Verdict verdict;
  std::vector<diagnosis::Finding> findings;

 private:
  std::vector<std::vector<const Term*>> faults_;  // by expectation
};

// "base", or the variant's name.
std::string variant_of(const ScenarioSource& source);
// "wal-replay", or "wal-replay +twice".
std::string name_of(const ScenarioSource& source);

// One for each name.
std::vector<const QuerySpec*> queries_of(const Scenario& scenario);

Text wording_of_verdict(bool passed);
// With a word on a failure that was asked for.
Text detail_of(const Outcome& outcome);
// Its title and its points; empty if it has neither.
Text caption_of(const Expectation& expectation);

// Where the window shows something.
struct Spot {
  Duration time;
  std::string_view view;  // as for --view
};

// `failure` must be an outcome of the result's own verdict.
Spot spot_of(const Outcome& failure, const RunResult& result);
// "regionlab-gui wal-replay --seed 7 --at 26.4s --view recovery", quoted for a POSIX shell.
std::string window_command(const ScenarioSource& source, std::uint64_t seed, const Spot& spot);
// For the check that failed first, or else the expectation that did, or else its end.
std::string window_command(const RunResult& result);
// A file's path as one argument of such a command.
std::string shell_path(const std::string& path);

}  // namespace regionlab
