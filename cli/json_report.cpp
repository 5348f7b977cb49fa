#include <nlohmann/json.hpp>

#include "cli/compare_report.h"
#include "cli/fuzz_report.h"
#include "cli/grade_report.h"
#include "cli/report.h"
#include "lab/fuzz/situations.h"

namespace regionlab::cli {
namespace {

using Json = nlohmann::ordered_json;

Json number_of(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return static_cast<double>(whole) == value ? Json(whole) : Json(value);
}

// A check that saw nothing has neither passed nor failed, and is left out.
Json list_of(const std::vector<Outcome>& outcomes, const RunResult& result, Language language) {
  Json list = Json::array();
  for (const Outcome& outcome : outcomes) {
    if (outcome.status == Outcome::Status::untested) continue;
    Json item{{"name", outcome.name}, {"passed", !outcome.failed()}, {"detail", outcome.detail.in(language)}};
    if (outcome.expected) item["expected"] = true;
    if (const Expectation* expectation = result.expectation_of(outcome)) {
      if (!expectation->title.empty()) item["title"] = expectation->title.in(language);
      if (expectation->points) item["points"] = number_of(*expectation->points);
    }
    list.push_back(std::move(item));
  }
  return list;
}

Json list_of(const std::vector<diagnosis::Finding>& findings, Language language) {
  Json list = Json::array();
  for (const diagnosis::Finding& finding : findings) {
    list.push_back({{"kind", finding.kind},
                    {"title", finding.title.in(language)},
                    {"evidence", finding.evidence.in(language)},
                    {"cure", finding.cure.in(language)},
                    {"from", number_of(finding.when.from.seconds())},
                    {"to", number_of(finding.when.to.seconds())}});
  }
  return list;
}

Json object_of(const RunResult& result, Language language) {
  const Verdict& verdict = result.verdict;
  Json metrics = Json::object();
  for (const auto& [name, value] : verdict.metrics) metrics[name] = number_of(value);
  Json notes = Json::array();
  for (const Text& note : verdict.notes) notes.push_back(note.in(language));
  Json report{{"verdict", verdict.passed ? "pass" : "fail"},
              {"scenario", result.scenario->source.origin},
              {"variant", variant_of(result.scenario->source)},
              {"seed", result.seed},
              {"digest", result.digest},
              {"simulated_seconds", number_of(result.duration.seconds())},
              {"events", result.steps},
              {"operations", verdict.operations},
              {"metrics", metrics},
              {"checks", list_of(verdict.checks, result, language)},
              {"expectations", list_of(verdict.expectations, result, language)},
              {"findings", list_of(result.findings, language)},
              {"notes", notes}};
  if (!verdict.passed) report["command"] = window_command(result);
  return report;
}

std::string line_of(const Json& report) { return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string json_report(const RunResult& result, Language language) { return line_of(object_of(result, language)); }

std::string json_report(const Contest& contest, Language language) {
  std::string lines;
  for (std::size_t index = 0; index < contest.contenders.size(); ++index) {
    const Contender& contender = contest.contenders[index];
    Json report = object_of(contender.result, language);
    report["label"] = contender.label;
    report["vary"] = report["compared"] = Json::object();
    for (const auto& [path, value] : contender.varied) report["vary"][path] = value;
    for (const Comparison::Row& row : contest.rows) {
      const std::optional<double> value = row.cells[index].value, first = row.cells.front().value;
      report["compared"][row.metric] = {{"value", value ? number_of(*value) : Json()},
                                        {"difference", value && first ? number_of(*value - *first) : Json()}};
    }
    lines += line_of(report);
  }
  return lines;
}

std::string json_report(const Marked& marked, const Scenario& challenge, Language language) {
  const grading::Grade& grade = marked.grade;
  Json criteria = Json::array();
  for (const grading::Criterion& criterion : grade.criteria) {
    criteria.push_back({{"name", criterion.claim},
                        {"title", criterion.title.in(language)},
                        {"points", criterion.points ? number_of(*criterion.points) : Json()},
                        {"passed", criterion.met},
                        {"detail", criterion.measured.in(language)},
                        {"explanation", criterion.explanation.in(language)}});
  }
  Json report{{"answer", marked.file.path},
              {"name", marked.file.name},
              {"verdict", grade.is_perfect() ? "pass" : "fail"},
              {"score", number_of(grade.score)},
              {"out_of", number_of(grade.out_of)},
              {"seed", grade.refusal ? Json() : Json(grade.seed)},
              {"error", grade.refusal ? Json(grade.refusal->in(language)) : Json()},
              {"criteria", criteria},
              {"findings", list_of(grade.findings, language)}};
  if (const std::string command = window_command(marked, challenge); !command.empty()) report["command"] = command;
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
