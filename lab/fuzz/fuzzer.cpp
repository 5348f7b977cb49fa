#include "lab/fuzz/fuzzer.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "lab/fuzz/shrink.h"
#include "lab/scenario/named_files.h"
#include "lab/scenario/run.h"
#include "lab/workload/workload_spec.h"

namespace regionlab::fuzz {
namespace {

// Faults add retries and recoveries, but not this many times the work.
constexpr std::int64_t kStepsPerOwnStep = 10;

void make_list(Node* node) {
  if (node != nullptr && node->kind == Node::Kind::map) *node = list_of(node->key, {*node});
}

// What a scenario expects need not hold under faults that its author never thought of, and its commands may fail.
Node stage_of(const ScenarioSource& source) {
  Node stage = parse_document(source.text, source.origin);
  remove_members(stage, {"name", "description", "seed", "duration", "disable", "expect", "variants"});
  std::erase_if(stage.items, [](const Node& key) { return key.kind == Node::Kind::nothing; });
  make_list(member(stage, "workloads"));
  make_list(member(stage, "timeline"));
  if (Node* timeline = member(stage, "timeline")) {
    for (Node& entry : timeline->items) {
      remove_members(entry, {"shows", "may_fail"});
      if (member(entry, "do") != nullptr) entry.items.push_back(scalar("may_fail", "true"));
    }
    std::erase_if(timeline->items, [](const Node& entry) {
      return entry.find("do") == nullptr && entry.find("mark")->scalar == kFailureMark;
    });
  }
  return stage;
}

// Wherever a scenario names that file: as a key's value, or in quotes in a script.
void rename_file(Node& node, const std::string& name, const std::string& new_name) {
  for (Node& item : node.items) rename_file(item, name, new_name);
  if (node.key == "config_file" || node.key == "data" || node.key == "file") {
    if (node.scalar == name) node.scalar = new_name;
  } else if (node.scalar.contains("import_csv")) {
    const std::string literal = "'" + absl::StrReplaceAll(new_name, {{"'", "\\'"}}) + "'";
    absl::StrReplaceAll({{"'" + name + "'", literal}, {'"' + name + '"', literal}}, &node.scalar);
  }
}

Landscape landscape_of(const Run& run) {
  const Scenario& scenario = run.scenario();
  Landscape land{.cluster = scenario.cluster,
                 .tables = run.journal().metrics().tables(),
                 .duration = scenario.duration,
                 .session_timeout = scenario.settings.coordinator.session_timeout};
  std::erase_if(land.tables, is_system_table);
  for (const auto& workload : scenario.workloads) {
    // It is written between single quotes in Ruby.
    if (workload->name.find_first_of("'\\") == std::string::npos) land.workloads.push_back(workload->name);
  }
  return land;
}

Node title_of(const Failing& failing, std::uint64_t seed) {
  Text name = text("Seed {} fails the check {}", "种子 {} 未通过 {} 检查", seed, failing.breach.check);
  for (const Safeguard safeguard : failing.plan.disabled) {
    name = name + text(", without {}", "，已关闭 {}", info_of(safeguard).name);
  }
  return map_of("name", {scalar("en", name.en), scalar("zh", name.zh)});
}

}  // namespace

Fuzzer::Fuzzer(std::vector<Safeguard> disabled, const std::optional<std::string>& scenario)
    : disabled_(std::move(disabled)) {
  if (scenario) adopt(*scenario);
  std::ranges::sort(disabled_);
  disabled_.erase(std::ranges::unique(disabled_).begin(), disabled_.end());
}

void Fuzzer::adopt(const std::string& path_or_name) {
  const auto scenario = load_scenario(path_or_name);
  Run run(scenario, scenario->seed);
  run.finish();
  disabled_.append_range(scenario->disabled);
  given_ = {stage_of(scenario->source), landscape_of(run)};
  origin_ = scenario->source.origin;
  for (const auto& [name, contents] : scenario->source.files)
    named_files_[name] = std::filesystem::absolute(path_of_named_file(scenario->source, name));
  most_steps_ += kStepsPerOwnStep * run.moment().steps;
}

Plan Fuzzer::draw_plan(std::uint64_t seed) const {
  Stage stage = given_ ? *given_ : draw_stage(seed);
  return {.seed = seed,
          .duration = stage.landscape.duration,
          .disabled = disabled_,
          .stage = std::move(stage.document),
          .incidents = draw_incidents(seed, stage.landscape)};
}

SeedResult Fuzzer::try_seed(std::uint64_t seed, const std::filesystem::path& folder) const {
  Plan plan = draw_plan(seed);
  Trial trial = try_plan(plan);
  if (trial.breaches.empty()) return {seed, std::move(trial.tally)};

  const Failing shrunk = shrink({std::move(plan), trial.breaches.front()}, origin_, most_steps_);
  Node document = shrunk.plan.document();
  for (const auto& [name, path] : named_files_)
    rename_file(document, name, proximate(path, absolute(folder)).generic_string());
  document.items.insert(document.items.begin(), title_of(shrunk, seed));
  return {seed, std::move(trial.tally), Finding{shrunk.breach, shrunk.plan.faults(), to_yaml(document)}};
}

}  // namespace regionlab::fuzz
