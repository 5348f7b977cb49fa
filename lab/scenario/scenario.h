// A scenario: a cluster, its load, what happens to it and what should come of that. docs/scenarios.md describes the
// language. A Scenario never changes once it is loaded, and every run of it shares it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "engine/config/configure.h"
#include "lab/scenario/expectation.h"
#include "lab/world/cluster.h"

namespace regionlab {

struct Node;
struct WorkloadSpec;

// A variant in a file of its own, which may change only what the scenario calls `editable`.
struct Answer {
  std::string origin;  // a path, or what else to call it in messages
  std::string text;
};

// All that a scenario is made from, so that a recording can make it again.
struct ScenarioSource {
  std::string origin;  // a path or a shipped name
  std::string text;
  std::string variant;                       // empty or "base": none
  std::vector<std::string> overrides;        // "PATH=VALUE", applied after the variant
  std::map<std::string, std::string> files;  // those that it names; loading reads the ones that are not here yet
  std::vector<std::string> disabled;         // safeguards, beside those that it names itself
  bool sealed = false;                       // loading reads no further file, as for an answer that is being graded
  std::optional<Answer> answer;              // applied after the overrides
};

// Shell text, and where it was written.
struct Script {
  std::string text;
  std::string place;
  std::size_t first_line = 1;
  bool only_creates = false;  // an answer wrote it, so it may run no command but `create`
};

struct TimelineEntry {
  std::string place;
  std::string when;                          // a kind of event; empty: time zero
  std::map<std::string, std::string> where;  // fields that it must have
  std::int64_t nth = 1;                      // which of its occurrences
  Duration delay;                            // after that
  std::optional<Duration> every;
  std::string mark;
  std::optional<Script> command;
  std::optional<std::string> shows;
  bool may_fail = false;
  bool hidden = false;  // from the learner, in a drill
};

// What someone typed at the console of a run that was then saved. It comes after all else that happens at its time.
struct TypedEntry {
  Duration at;
  std::optional<Script> command;  // nothing: an interrupt
  bool goes_on = false;           // after an error
};

struct Scenario {
  ScenarioSource source;
  Text name;
  Text description;
  std::string topic;                  // where it stands in the library; see lab/shipped/library.h
  std::string view;                   // the one that the window opens with; may be empty
  std::vector<std::string> variants;  // their names, without "base"
  std::vector<Text> notes;            // what the user should know, such as settings that are not simulated

  std::uint64_t seed = 1;
  Duration duration;
  Timestamp start_time = kDefaultStartClock;
  ClusterShape cluster;
  Profile profile = Profile::production;
  Settings settings;
  std::vector<Safeguard> disabled;  // sorted
  std::int64_t memory_limit = 2 * kGigabyte;
  Duration frame_interval;  // of its metrics

  Script setup;
  std::vector<std::shared_ptr<const WorkloadSpec>> workloads;
  std::vector<TimelineEntry> timeline;
  std::vector<TypedEntry> typed;  // in order of time
  std::vector<Expectation> expectations;
  std::vector<std::string> editable;  // the paths that an answer may change
};

// The names of the scenarios that are built into the program, in the order in which they are best studied.
std::vector<std::string> shipped_scenarios();

// These throw InputError.
ScenarioSource find_scenario(const std::string& path_or_name);
std::shared_ptr<const Scenario> load_scenario(ScenarioSource source);
// With its variant, overrides and answer worked in.
Node resolved_document(const Scenario& scenario);
// The document stands for the source's text.
std::shared_ptr<const Scenario> load_scenario(ScenarioSource source, Node document);
std::shared_ptr<const Scenario> load_scenario(const std::string& path_or_name, const std::string& variant = {},
                                              const std::vector<std::string>& overrides = {});

}  // namespace regionlab
