#include "lab/grading/explanation.h"

#include <algorithm>

#include "base/strings.h"
#include "lab/results/metric_notes.h"

namespace regionlab::grading {
namespace {

Text explain_term(const Term& term, const RunResult& result) {
  const MetricNote& note = note_on(term);
  for (const std::string_view kind : split(note.findings, ' ')) {
    const auto found = std::ranges::find(result.findings, kind, &diagnosis::Finding::kind);
    if (found == result.findings.end()) continue;
    return text("{}: {} {}", "{}：{}{}", found->title, found->evidence,
                note.cause.en.empty() ? found->cure : Text::of(note.cause));
  }
  return Text::of(note.cause);
}

}  // namespace

Text explain(const Term& missed_claim, const RunResult& result) {
  for (const Term* term : measured_terms(missed_claim)) {
    if (Text explanation = explain_term(*term, result); !explanation.empty()) return explanation;
  }
  return {};
}

}  // namespace regionlab::grading
