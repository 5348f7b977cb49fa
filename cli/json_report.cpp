#include <nlohmann/json.hpp>

#include "cli/report.h"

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
  return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace regionlab::cli
