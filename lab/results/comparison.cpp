#include "lab/results/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/ratio.h"
#include "lab/query/query_spec.h"
#include "lab/results/metric_notes.h"
#include "lab/results/result.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

using Trend = Comparison::Trend;

// Two seeds of one scenario often differ by this much.
constexpr double kNoise = 0.05;

// The first gets a row for each kind of operation, if the workloads mix several, and all of them one for each query.
constexpr std::array<std::string_view, 3> kInDetail{"p99", "ranges_per_read", "rows_read_per_result"};
constexpr std::array<std::string_view, 3> kLeftOut{"operations", "p95", "p999"};

Term term_of(const Measure& measure, std::string_view scope = {}) {
  return {.kind = Term::Kind::measure,
          .source = scope.empty() ? std::string(measure.name) : fmt::format("{}({})", measure.name, scope),
          .measure = &measure};
}

std::vector<Operation> operations_of(const std::vector<const Scenario*>& scenarios) {
  std::vector<Operation> used;
  for (const Operation operation :
       {Operation::put, Operation::get, Operation::scan, Operation::increment, Operation::remove}) {
    const auto uses_it = [&](const Scenario* scenario) {
      return std::ranges::any_of(scenario->workloads, [&](const auto& spec) { return spec->share_of(operation) > 0; });
    };
    if (std::ranges::any_of(scenarios, uses_it)) used.push_back(operation);
  }
  return used;
}

// A percentage reads badly past a doubling or a halving.
std::string change_of(double from, double to) {
  if (from <= 0) return to > from ? "↑" : "↓";
  const auto factor = [](double times) {
    return format_measure(times < 10 ? std::round(times * 10) / 10 : std::round(times), Unit::plain);
  };
  if (to >= 2 * from) return "×" + factor(to / from);
  if (to > 0 && from >= 2 * to) return "÷" + factor(from / to);
  return (to > from ? "+" : "−") + format_percent(std::abs(to - from) / from);
}

// An event's field has the unit of its values.
std::optional<Amount> amount_of(const Term& term, const Observed& observed) {
  const std::optional<double> value = read_term(term, observed).value;
  if (!value) return std::nullopt;
  const Term& subject = subject_of(term);
  if (subject.kind != Term::Kind::statistic)
    return Amount{*value, subject.measure != nullptr ? subject.measure->unit : Unit::plain};
  const std::vector<const Event*> events = events_of({observed}, subject.word);
  return Amount{*value, statistic_of(subject, events, observed.run).value_or(Amount{}).unit};
}

Comparison::Cell cell_of(const Term& term, std::optional<Amount> of_first, std::optional<Amount> amount) {
  const std::optional<double> first = of_first.transform([](Amount each) { return each.value; });
  Comparison::Cell cell{.shown = "–"};
  if (amount) cell = {amount->value, format_measure(amount->value, amount->unit)};
  const std::optional<double> value = cell.value;
  if (!first || !value) {
    cell.trend = first.has_value() == value.has_value() ? Trend::same : Trend::other;
  } else if (std::abs(*value - *first) > kNoise * *first) {
    const MetricNote::Better better = note_on(term).better;
    cell.change = change_of(*first, *value);
    cell.trend = better == MetricNote::Better::neither                         ? Trend::other
                 : (better == MetricNote::Better::higher) == (*value > *first) ? Trend::better
                                                                               : Trend::worse;
  }
  return cell;
}

}  // namespace

Comparison::Comparison(const std::vector<const Scenario*>& scenarios) {
  for (const Scenario* scenario : scenarios) {
    for (const Expectation& expectation : scenario->expectations) {
      for (const Term* term : measured_terms(expectation.claim)) {
        const bool is_quantity = term->kind != Term::Kind::in_order && term->kind != Term::Kind::violates;
        if (is_quantity && !subject_of(*term).of_base) add(*term);
      }
    }
  }
  expected_ = terms_.size();
  const std::vector<Operation> operations = operations_of(scenarios);
  for (const Measure& measure : measures()) {
    if (std::ranges::contains(kLeftOut, measure.name)) continue;
    add(term_of(measure));
    if (measure.name == kInDetail.front() && operations.size() > 1) {
      for (const Operation operation : operations) {
        Term term = term_of(measure, operation_names()[static_cast<std::size_t>(operation)]);
        term.operation = operation;
        add(std::move(term));
      }
    }
    if (!std::ranges::contains(kInDetail, measure.name)) continue;
    for (const Scenario* scenario : scenarios) {
      for (const QuerySpec* query : queries_of(*scenario)) {
        Term term = term_of(measure, query->name);
        term.table = query->name;  // as in an expectation, so that it has no samples in a run without that query
        add(std::move(term));
      }
    }
  }
}

void Comparison::add(Term term) {
  if (!std::ranges::contains(terms_, term.source, &Term::source)) terms_.push_back(std::move(term));
}

Comparison::Column Comparison::measure(const Observed& observed) const {
  Column column;
  column.reserve(terms_.size());
  for (const Term& term : terms_) column.push_back(amount_of(term, observed));
  return column;
}

std::vector<Comparison::Row> Comparison::rows(std::span<const Column> columns) const {
  std::vector<Row> rows;
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const Term& term = terms_[index];
    Row row{.metric = term.source, .meaning = Text::of(note_on(term).meaning), .is_expected = index < expected_};
    for (const Column& column : columns) row.cells.push_back(cell_of(term, columns.front()[index], column[index]));
    row.differs = std::ranges::any_of(row.cells, [](const Cell& cell) { return cell.trend != Trend::same; });
    const bool says_something =
        std::ranges::any_of(row.cells, [](const Cell& cell) { return cell.value.value_or(0) != 0; });
    if (row.is_expected || says_something) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace regionlab
