// Tries seeds: each draws a plan, which is run, healed and checked; one that fails is shrunk. What comes of a seed
// depends on nothing but that seed, so seeds can be tried in any order and on any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/fuzz/draw.h"
#include "lab/fuzz/trial.h"

namespace regionlab::fuzz {

// A failure, told as briefly as possible.
struct Finding {
  Breach breach;
  std::int64_t faults = 0;
  std::string scenario;  // YAML
};

struct SeedResult {
  std::uint64_t seed = 0;
  Tally tally;
  std::optional<Finding> finding;
};

class Fuzzer {
 public:
  // Given a scenario, it draws only incidents, on top of that. Throws InputError if the scenario cannot be run.
  explicit Fuzzer(std::vector<Safeguard> disabled = {}, const std::optional<std::string>& scenario = {});

  Plan draw_plan(std::uint64_t seed) const;
  Trial try_plan(const Plan& plan) const { return run_trial(plan.document(), origin_, most_steps_); }
  // A failure's scenario is meant to be saved in `folder`, and names its files from there.
  SeedResult try_seed(std::uint64_t seed, const std::filesystem::path& folder = ".") const;

 private:
  void adopt(const std::string& path_or_name);

  std::vector<Safeguard> disabled_;
  std::optional<Stage> given_;
  std::string origin_ = "fuzz";
  std::map<std::string, std::filesystem::path> named_files_;  // by the given scenario
  std::int64_t most_steps_ = 2'000'000;
};

}  // namespace regionlab::fuzz
