// Every shipped scenario, with every variant. One of them alone: test_library -sc=read-path
#include "lab/shipped/library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/files.h"
#include "lab/journal/catalog.h"
#include "lab/results/result.h"
#include "lab/scenario/base_runs.h"
#include "lab/scenario/story.h"
#include "tests/lab/scenarios.h"
#include "tests/library/diagnoses.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

using Scenarios = std::vector<std::shared_ptr<const Scenario>>;

// The base comes first.
Scenarios with_variants(const std::string& name) {
  Scenarios scenarios{load_scenario(name)};
  for (const std::string& variant : scenarios.front()->variants) scenarios.push_back(load_scenario(name, variant));
  return scenarios;
}

bool is_bilingual(const Text& words) { return !words.en.empty() && !words.zh.empty() && words.en != words.zh; }

void check_telling(const Run& run) {
  constexpr std::size_t kLongestStory = 100;
  CHECK(story_of(run).size() < kLongestStory);
  const auto is_told_twice = [](const Event& event) {
    return is_bilingual({describe(event, Language::en), describe(event, Language::zh)});
  };
  CHECK(std::ranges::all_of(run.journal().events(), is_told_twice));

  // Lessons and --at go to marks by name.
  std::set<std::string> reached;
  for (const Mark& mark : run.marks()) CHECK_MESSAGE(reached.insert(mark.name).second, mark.name, " is there twice");
  for (const TimelineEntry& entry : run.scenario().timeline)
    CHECK_MESSAGE((entry.mark.empty() || reached.contains(entry.mark)), entry.mark, " is never reached");
}

void check_diagnosis(const RunResult& result) {
  const std::string name = name_of(result.scenario->source);
  std::set<std::string_view> kinds;
  for (const diagnosis::Finding& finding : result.findings) kinds.insert(finding.kind);
  INFO(fmt::format("found: {}", kinds));
  if (std::ranges::contains(kHealthyRuns, name)) CHECK(kinds.empty());
  for (const Trouble& trouble : kTroubledRuns) {
    if (trouble.run == name) CHECK_MESSAGE(kinds.contains(trouble.finding), "no ", trouble.finding);
  }
}

// scripts/compare-digests runs a part of each in the sanitized build.
TEST_CASE("every scenario and variant passes, can be told, and is diagnosed rightly" * doctest::skip(kSanitized)) {
  for (const std::string& name : shipped_scenarios()) {
    SUBCASE(name.c_str()) {
      const Scenarios scenarios = with_variants(name);
      BaseRuns runs(scenarios);
      for (const auto& scenario : scenarios) {
        INFO(name_of(scenario->source));
        const Ending ending = runs.finish(scenario, scenario->seed);
        const RunResult result(scenario, ending, runs.verdict_of(ending));
        for (const Outcome* failure : result.failures()) FAIL_CHECK(failure->name, ": ", failure->detail.en);
        CHECK(result.verdict.passed);
        check_telling(ending.run());
        check_diagnosis(result);
      }
    }
  }
}

TEST_CASE("each has a topic, a view, expectations, and words of its own in both languages") {
  for (const std::string& name : shipped_scenarios()) {
    std::set<std::string> descriptions;
    for (const auto& scenario : with_variants(name)) {
      INFO(name_of(scenario->source));
      CHECK(!scenario->topic.empty());
      CHECK(!scenario->view.empty());
      CHECK(!scenario->expectations.empty());
      CHECK(is_bilingual(scenario->name));
      CHECK(is_bilingual(scenario->description));
      CHECK(descriptions.insert(scenario->description.en).second);
    }
  }
}

TEST_CASE("the shelves hold every scenario once, in the order of study") {
  std::vector<std::string> shelved;
  for (const Shelf& shelf : library_shelves()) {
    for (const auto& scenario : shelf.scenarios) shelved.push_back(scenario->source.origin);
  }
  CHECK(shelved == shipped_scenarios());
  CHECK(shelved.front() == "first-put");
}

TEST_CASE("the manual and the table of diagnoses name the runs that there are") {
  const std::string manual = read_file("docs/reference/library.md", kMegabyte);
  std::set<std::string, std::less<>> runs;
  for (const std::string& name : shipped_scenarios()) {
    INFO(name);
    const std::size_t start = manual.find(fmt::format("| [`{0}`](../../scenarios/{0}.yaml)", name));
    REQUIRE(start != std::string::npos);
    const std::string row = manual.substr(start, manual.find('\n', start) - start);
    for (const auto& scenario : with_variants(name)) {
      runs.insert(name_of(scenario->source));
      const std::string& variant = scenario->source.variant;
      CHECK_MESSAGE((variant.empty() || row.contains("`" + variant + "`")), variant);
    }
  }
  for (const std::string_view run : kHealthyRuns) CHECK_MESSAGE(runs.contains(run), run);
  for (const Trouble& trouble : kTroubledRuns) CHECK_MESSAGE(runs.contains(trouble.run), trouble.run);
}

}  // namespace
}  // namespace regionlab::test
