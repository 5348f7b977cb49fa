#include <nlohmann/json.hpp>

#include "cli/fuzz_report.h"
#include "cli/report.h"
#include "lab/fuzz/situations.h"

namespace regionlab::cli {
namespace {

using Json = nlohmann::ordered_json;

// A check that saw nothing has neither passed nor failed, and is left out.
Json list_of(const std::vector<Outcome>& outcomes, Language language) {
  Json list = Json::array();
  for (const Outcome& outcome : outcomes) {
    if (outcome.status == Outcome::Status::untested) continue;
    list.push_back({{"name", outcome.name}, {"passed", !outcome.failed()}, {"detail", outcome.detail.in(language)}});
  }
  return list;
}

Json number_of(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return static_cast<double>(whole) == value ? Json(whole) : Json(value);
}

std::string line_of(const Json& report) { return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string json_report(const Run& run, const Verdict& verdict, Language language) {
  const ScenarioSource& source = run.scenario().source;
  Json metrics = Json::object();
  for (const auto& [name, value] : verdict.metrics) metrics[name] = number_of(value);
  Json notes = Json::array();
  for (const Text& note : verdict.notes) notes.push_back(note.in(language));
  const Json report{{"verdict", verdict.passed ? "pass" : "fail"},
                    {"scenario", source.origin},
                    {"variant", source.variant.empty() ? "base" : source.variant},
                    {"seed", run.world().seed()},
                    {"digest", run.digest()},
                    {"simulated_seconds", number_of(run.now().seconds())},
                    {"events", run.moment().steps},
                    {"operations", verdict.operations},
                    {"metrics", metrics},
                    {"checks", list_of(verdict.checks, language)},
                    {"expectations", list_of(verdict.expectations, language)},
                    {"notes", notes}};
  return line_of(report);
}

std::string json_report(const FuzzSummary& summary, Language language) {
  Json failures = Json::array();
  for (const auto& [seed, finding, path] : summary.failures) {
    failures.push_back({{"seed", seed},
                        {"check", finding.breach.check},
                        {"scenario", path},
                        {"faults", finding.faults},
                        {"detail", finding.breach.detail.in(language)}});
  }
  Json situations = Json::object();
  Json never_reached = Json::array();
  for (std::size_t index = 0; index < fuzz::situations().size(); ++index) {
    const std::string name(fuzz::situations()[index].name);
    situations[name] = summary.tally.situations[index];
    if (summary.tally.situations[index] == 0) never_reached.push_back(name);
  }
  return line_of({{"seeds", summary.seeds},
                  {"digest", summary.tally.digest.hex()},
                  {"operations", summary.tally.operations},
                  {"faults", summary.tally.faults},
                  {"events", summary.tally.steps},
                  {"failures", failures},
                  {"situations", situations},
                  {"never_reached", never_reached}});
}

}  // namespace regionlab::cli
