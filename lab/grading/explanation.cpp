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

Text plan_behind(const Term& subject, const Scenario& scenario) {
  const std::string name = with_query_as_scope(subject, scenario).query;
  Text told;
  for (const QuerySpec* query : queries_of(scenario)) {
    if (query->name != name) continue;
    for (const QueryStep& step : query->steps) {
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
    if (!examples.empty()) return text("{}. {}", "{}。{}", examples.front(), cause);
  }
  const diagnosis::Finding* finding = finding_behind(note, result);
  return finding == nullptr ? cause : joined(finding->evidence, cause.empty() ? finding->cure : cause);
}

}  // namespace

Text explain(const Term& missed_claim, const RunResult& result, const Observed& observed) {
  for (const Term* term : measured_terms(missed_claim)) {
    if (Text explanation = explain_term(*term, result, observed); !explanation.empty()) return explanation;
  }
  return {};
}

}  // namespace regionlab::grading
