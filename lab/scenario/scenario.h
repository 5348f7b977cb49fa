// A scenario: a cluster, its load, what happens to it and what should come of that. docs/scenarios.md describes the
// language. A Scenario never changes once it is loaded, and every run of it shares it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "engine/config/configure.h"
#include "lab/world/cluster.h"

namespace regionlab {

// All that a scenario is made from, so that a recording can make it again.
struct ScenarioSource {
  std::string origin;  // a path or a shipped name
  std::string text;
  std::string variant;                       // empty or "base": none
  std::vector<std::string> overrides;        // "PATH=VALUE", applied after the variant
  std::map<std::string, std::string> files;  // those that it names; loading reads the ones that are not here yet
};

struct Scenario {
  ScenarioSource source;
  Text name;
  Text description;
  std::vector<std::string> variants;  // their names, without "base"
  std::vector<Text> notes;            // what the user should know, such as settings that are not simulated

  std::uint64_t seed = 1;
  Duration duration;
  Timestamp start_time = kDefaultStartClock;
  ClusterShape cluster;
  Profile profile = Profile::production;
  Settings settings;
};

// The names of the scenarios that are built into the program, sorted.
std::vector<std::string> shipped_scenarios();

// These throw InputError.
ScenarioSource find_scenario(const std::string& path_or_name);
std::shared_ptr<const Scenario> load_scenario(ScenarioSource source);
std::shared_ptr<const Scenario> load_scenario(const std::string& path_or_name, const std::string& variant = {},
                                              const std::vector<std::string>& overrides = {});

}  // namespace regionlab
