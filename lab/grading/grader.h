// Marks answers to a challenge: a scenario with `editable` paths, and expectations that carry points.
// docs/reference/grading.md gives the rules.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/results/result.h"

namespace regionlab {
class BaseRuns;
}

namespace regionlab::grading {

inline constexpr std::uint64_t kFirstSeed = 1, kLastSeed = 5;
// For one run, on the real clock. Nothing else about a grade depends on the machine.
inline constexpr Duration kTimeLimit = 2_min;

// An expectation, or a check that failed.
struct Criterion {
  std::string claim;
  Text title;                    // the scenario's, or else the claim
  std::optional<double> points;  // nothing: it must hold, or the score is zero
  bool met = false;
  Text measured;     // "ranges_per_read(recent) = 16"
  Text shortfall;    // if it is not met: "ranges_per_read(recent) = 16, but it must be <= 8"
  Text explanation;  // if it is not met: the usual cause, and what the diagnosis found; may be empty
  Spot spot;         // if it is not met
};

struct Grade {
  double score = 0;
  double out_of = 0;
  std::uint64_t seed = 0;           // of the run that this tells of
  std::optional<Text> refusal;      // why the answer could not be run; there are then no criteria
  std::vector<Criterion> criteria;  // the scenario's expectations in order, then whatever else failed
  std::vector<diagnosis::Finding> findings;

  bool is_perfect() const;
  // Whether something that must hold does not.
  bool is_void() const;
  // Of an answer's grades for several seeds, the first that no other is worse than is the one that counts.
  bool is_worse_than(const Grade& other) const;
};

// The challenge with the answer in it, to run or to watch. Throws InputError.
std::shared_ptr<const Scenario> with_answer(const Scenario& challenge, Answer answer);

// Any number of threads may share one.
class Grader {
 public:
  // Throws InputError unless the scenario has `editable` paths and points.
  explicit Grader(std::shared_ptr<const Scenario> challenge, Duration time_limit = kTimeLimit);

  const Scenario& challenge() const { return *challenge_; }
  double out_of() const;

  // The worst of the seeds. No fault of an answer makes these throw.
  Grade grade(const Answer& answer, std::uint64_t first_seed = kFirstSeed, std::uint64_t last_seed = kLastSeed) const;
  // Of a finished run of with_answer(), for whoever plays the seeds in slices.
  Grade grade(const std::shared_ptr<const Scenario>& answered, const Run& run) const;
  Grade refuse(Text why) const { return {.out_of = out_of(), .refusal = std::move(why)}; }

 private:
  Grade grade(const std::shared_ptr<const Scenario>& answered, const Ending& ending) const;

  std::shared_ptr<const Scenario> challenge_;
  Duration time_limit_;
  std::shared_ptr<BaseRuns> base_runs_;
};

}  // namespace regionlab::grading
