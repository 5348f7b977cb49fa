#include "lab/grading/explanation.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "lab/query/query_spec.h"
#include "lab/results/metric_notes.h"
#include "lab/scenario/record_measures.h"

namespace regionlab::grading {
namespace {

// What a query costs in these follows from its plan.
constexpr std::array<std::string_view, 4> kOfThePlan{"ranges_per_read", "rows_read_per_result", "blocks_per_read",
                                                     "rpcs"};

Text joined(const Text& first, const Text& second) {
  return first.empty() || second.empty() ? first + second : text("{} {}", "{}{}", first, second);
}

bool is_one_get(const QueryStep& step) { return step.plan.kind == QueryPlan::Kind::get && step.plan.ranges == 1; }

Text plan_behind(const Term& subject, const Scenario& scenario) {
  const std::string name = with_query_as_scope(subject, scenario).query;
  Text told;
  for (const QuerySpec* query : queries_of(scenario)) {
    if (query->name != name) continue;
    const bool has_costlier_step = !std::ranges::all_of(query->steps, is_one_get);
    for (const QueryStep& step : query->steps) {
      if (is_one_get(step) && has_costlier_step) continue;
      const Text reads = step.table.empty() ? Text{} : text("The query reads {}.", "查询读取表 {}。", step.table);
      told = joined(told, joined(reads, regionlab::explain(step.plan)));
    }
  }
  return told;
}

const diagnosis::Finding* finding_behind(const MetricNote& note, const RunResult& result) {
  for (const std::string_view kind : split(note.findings, ' ')) {
    const auto found = std::ranges::find(result.findings, kind, &diagnosis::Finding::kind);
    if (found != result.findings.end()) return &*found;
  }
  return nullptr;
}

Text explain_term(const Term& term, const RunResult& result, const Observed& observed) {
  const MetricNote& note = note_on(term);
  const Text cause = Text::of(note.cause);
  if (std::ranges::contains(kOfThePlan, note.name)) {
    if (Text plan = plan_behind(subject_of(term), *result.scenario); !plan.empty()) return plan;
  }
  if (note.name == "wrong_answers") {
    const std::vector<Text> examples = notes_on_wrong_answers(observed);
    if (!examples.empty()) return text("{} For instance, {}.", "{}例如，{}。", cause, examples.front());
  }
  const diagnosis::Finding* finding = finding_behind(note, result);
  return finding == nullptr ? cause : joined(finding->evidence, cause.empty() ? finding->cure : cause);
}

}  // namespace

Text shortfall_of(const Outcome& failure, const RunResult& result, const Observed& observed) {
  Text told;
  for (const Term* fault : result.faults_in(failure)) {
    const Text measured =
        fault == &result.expectation_of(failure)->claim ? failure.detail : judge(*fault, observed).detail;
    const std::vector<const Term*> terms = measured_terms(*fault);
    const bool is_a_bound =
        fault->kind == Term::Kind::infix && terms.size() == 1 && terms.front() == &fault->parts.front();
    const std::string wanted = is_a_bound ? fault->word + ' ' + fault->parts.back().source : fault->source;
    told = text("{}{}{}, but it must be {}", "{}{}{}，而要求是 {}", told, told.empty() ? Text{} : Text{"; ", "；"},
                measured, wanted);
  }
  return told.empty() ? failure.detail : told;
}

Text explain(const Outcome& failure, const RunResult& result, const Observed& observed) {
  for (const Term* fault : result.faults_in(failure)) {
    for (const Term* term : measured_terms(*fault)) {
      if (Text explanation = explain_term(*term, result, observed); !explanation.empty()) return explanation;
    }
  }
  return {};
}

}  // namespace regionlab::grading
