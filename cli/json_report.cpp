#include <nlohmann/json.hpp>

#include "cli/compare_report.h"
#include "cli/fuzz_report.h"
#include "cli/grade_report.h"
#include "cli/keys_report.h"
#include "cli/report.h"
#include "lab/fuzz/situations.h"
#include "lab/keys/advice.h"
#include "lab/keys/emit.h"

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

Json object_of(const keys::Shares& shares) {
  return {{"hottest_server_share", shares.server}, {"hottest_region_share", shares.region}};
}

Json object_of(const keys::Design& design, const keys::Study& study, Language language) {
  Json splits = Json::array();
  for (const Bytes& split : design.proposed.splits) splits.push_back(keys::readable_key(split));
  Json reads = Json::array();
  for (const auto& [plan, rows_read, rows_wanted, reads_most_of_table] : design.reads) {
    constexpr std::array kKinds{"get", "range", "full_scan"};
    reads.push_back({{"query", study.queries[reads.size()].key},
                     {"plan", kKinds[static_cast<std::size_t>(plan.kind)]},
                     {"ranges", plan.ranges},
                     {"rows_read", number_of(rows_read)},
                     {"rows_wanted", number_of(rows_wanted)},
                     {"reads_most_of_table", reads_most_of_table},
                     {"detail", explain(plan).in(language)}});
  }
  Json findings = Json::array();
  for (const auto& [kind, evidence, cure] : remarks_on(design, study)) {
    findings.push_back({{"kind", kind}, {"evidence", evidence.in(language)}, {"cure", cure.in(language)}});
  }
  const keys::Spread& spread = design.spread;
  return {{"key", design.pattern},
          {"rating", name_of(design.rating)},
          {"hottest_server_share", spread.worst_window.server},
          {"hottest_region_share", spread.worst_window.region},
          {"whole_sample", object_of(spread.whole_sample)},
          {"a_year_on", spread.much_later ? object_of(*spread.much_later) : Json()},
          {"region_shares", spread.overall},
          {"empty_regions", spread.empty_regions},
          {"key_bytes", number_of(design.mean_bytes)},
          {"longest_key_bytes", design.longest},
          {"collisions", design.collisions},
          {"example", keys::readable_key(design.example)},
          {"reads", reads},
          {"splits", splits},
          {"create", create_line(keys::kTable, design.proposed)},
          {"findings", findings}};
}

std::string line_of(const Json& report) { return report.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string json_report(const RunResult& result, Language language) { return line_of(object_of(result, language)); }

std::string json_report(const keys::Study& study, Language language) {
  Json fields = Json::object();
  for (const keys::SampleField& field : study.sample.definitions()) fields[field.name] = field.source;
  Json designs = Json::array();
  for (const keys::Design& design : study.designs) designs.push_back(object_of(design, study, language));
  const DataSet* data = study.sample.data();
  return line_of({{"records", study.sample.size()},
                  {"time", study.sample.has_own_times() ? Json(data->table().names()[*data->time_column()]) : Json()},
                  {"seconds", number_of(study.sample.seconds())},
                  {"fields", fields},
                  {"regions", study.yardstick.regions},
                  {"servers", study.yardstick.servers},
                  {"windows", study.yardstick.windows},
                  {"keys", designs},
                  {"best", best_design(study).pattern},
                  {"verdict", verdict_of(study).in(language)}});
}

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
