// Works out an expectation's terms, and says what each metric in it came to.
#include <algorithm>

#include "lab/scenario/event_fields.h"
#include "lab/scenario/expectation.h"
#include "lab/scenario/record_measures.h"
#include "lab/scenario/run.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

using Value = std::optional<double>;

Value truth(bool holds) { return holds ? 1 : 0; }

// What is counted by table takes a workload's name for its table.
TableName table_meant_by(const std::string& name, const Run& run) {
  if (std::ranges::contains(run.journal().metrics().tables(), name)) return name;
  for (const auto& workload : run.scenario().workloads) {
    if (workload->name == name) return workload->puts.front().table;
  }
  return name;
}

Scope scope_of(const Term& written, const Run& run) {
  const Term term = with_query_as_scope(written, run.scenario());
  Scope scope{.operation = term.operation, .query = number_of_query(term.query, run.scenario())};
  const std::vector<TableName>& tables = run.journal().metrics().tables();
  // A table that never came to be gets a number that nothing has.
  if (const TableName table = table_meant_by(term.table, run); !table.empty())
    scope.table = static_cast<TableIndex>(std::ranges::find(tables, table) - tables.begin());
  if (term.node.empty()) return scope;
  const auto named = run.world().given_names().find(term.node);
  const NodeId nobody = node_of(Role::workload, UINT16_MAX);
  scope.node = named != run.world().given_names().end() ? named->second : parse_node(term.node).value_or(nobody);
  return scope;
}

// Reads one term.
class Meter {
 public:
  explicit Meter(const Observed& observed) : observed_(observed) {}

  Reading read(const Term& term) && {
    if (term.window) reading_.at = term.window->to;
    switch (term.kind) {
      case Term::Kind::in_order: reading_.value = truth(is_in_order(term)); break;
      case Term::Kind::violates: reading_.value = truth(is_violated(term)); break;
      case Term::Kind::peak: tell(term, peak(term.parts.front(), term.width)); break;
      default: tell(term, take(term, term.window));
    }
    return std::move(reading_);
  }

 private:
  Query query_of(const Term& term, std::optional<Window> window) const {
    return {observed_, scope_of(term, observed_.run), window};
  }

  // Those of its kind, scope and window that meet its conditions. Nothing, if it asks for what they do not have.
  std::optional<std::vector<const Event*>> events_for(const Term& term, std::optional<Window> window) {
    std::vector<const Event*> events = events_of(query_of(term, window), term.word);
    if (const auto problem = misfit(term, events, observed_.run)) {
      add(*problem);
      return std::nullopt;
    }
    for (const Term::Condition& condition : term.conditions)
      std::erase_if(events, [&](const Event* event) { return !meets(*event, condition, observed_.run); });
    return events;
  }

  std::optional<Amount> take(const Term& term, std::optional<Window> window) {
    const Query query = query_of(term, window);
    if (window && window->from >= observed_.run.now()) return std::nullopt;
    if (term.kind == Term::Kind::errors) return Amount{static_cast<double>(count_errors(query, term.exception))};
    if (term.kind == Term::Kind::measure)
      return term.measure->take(query).transform([&](double value) { return Amount{value, term.measure->unit}; });
    const auto events = events_for(term, window);
    if (!events) return std::nullopt;
    if (term.kind == Term::Kind::count) return Amount{static_cast<double>(events->size())};
    return statistic_of(term, *events, observed_.run);
  }

  // They overlap, so that a burst which straddles two of them is not halved.
  std::vector<Window> windows_of(Window whole, Duration width) const {
    constexpr std::int64_t kWindowsPerWidth = 5;
    const Duration frame = observed_.run.scenario().frame_interval;
    const Duration stride = frame * std::max<std::int64_t>(width / kWindowsPerWidth / frame, 1);
    const Duration end = std::min(whole.to, observed_.run.now());
    std::vector<Window> windows;
    for (Duration to = whole.from + width;; to += stride) {
      const Duration last = std::min(to, end);
      windows.push_back({std::max(last - width, whole.from), last});
      if (to >= end) return windows;
    }
  }

  // The last three requests of a workload may well go to one server, which says nothing of its keys.
  void drop_nearly_empty(std::vector<Window>& windows, const Term& term) const {
    constexpr std::int64_t kEnoughForAShare = 100;
    const Scope scope = scope_of(term, observed_.run);
    const auto requests_in = [&](Window window) {
      std::int64_t requests = 0;
      for (const auto& [server, count] : observed_.run.journal().metrics().requests_by_server(window, scope))
        requests += count;
      return requests;
    };
    std::int64_t most = 0;
    for (const Window window : windows) most = std::max(most, requests_in(window));
    std::erase_if(windows, [&](Window window) { return requests_in(window) < std::min(kEnoughForAShare, most / 2); });
  }

  std::optional<Amount> peak(const Term& term, Duration width) {
    std::vector<Window> windows = windows_of(term.window.value_or(Window{}), width);
    if (term.measure != nullptr && term.measure->name.starts_with("hottest_")) drop_nearly_empty(windows, term);
    const bool low_is_worse = term.measure != nullptr && term.measure->low_is_worse;
    std::optional<Amount> worst;
    for (const Window window : windows) {
      const auto amount = take(term, window);
      if (amount && (!worst || compare(amount->value, low_is_worse ? "<" : ">", worst->value))) {
        worst = amount;
        reading_.at = window.to;
      }
    }
    return worst;
  }

  bool is_in_order(const Term& term) {
    const Event* previous = nullptr;
    for (const Term& part : term.parts) {
      const auto events = events_for(part, part.window).value_or(std::vector<const Event*>{});
      const auto next = std::ranges::upper_bound(events, previous != nullptr ? previous->id : 0, {}, &Event::id);
      if (next == events.end()) {
        add(previous != nullptr ? text("no {} after that", "此后没有 {}", part.source)
                                : text("no {}", "没有 {}", part.source));
        return false;
      }
      previous = *next;
      reading_.at = observed_.run.since_zero(previous->time);
      add(text("{} at {}", "{} 于 {}", part.source, format_duration(*reading_.at)));
    }
    return true;
  }

  bool is_violated(const Term& term) {
    const std::vector<Outcome> checks = observed_.checks.outcomes();
    const Outcome& check = *std::ranges::find(checks, term.word, &Outcome::name);
    add(check.detail);
    return check.failed();
  }

  void tell(const Term& term, std::optional<Amount> amount) {
    add(amount ? Text::verbatim(term.source + " = " + format_measure(amount->value, amount->unit))
               : text("{} has no samples", "{} 没有样本", term.source));
    if (amount) reading_.value = amount->value;
  }

  void add(const Text& fact) { reading_.facts.push_back(fact); }

  const Observed& observed_;
  Reading reading_;
};

class Judge {
 public:
  Judge(const Observed& own, const BaseReadings& base) : own_(own), base_(base) {}

  Outcome outcome_of(const Term& claim) {
    const bool holds = value_of(claim) == 1;
    Outcome outcome{claim.source, holds ? Outcome::Status::passed : Outcome::Status::failed};
    for (const Text& fact : facts_)
      outcome.detail = outcome.detail.empty() ? fact : outcome.detail + Text{", ", "，"} + fact;
    if (!holds) outcome.at = at_;
    return outcome;
  }

 private:
  Value value_of(const Term& term) {
    if (term.kind == Term::Kind::number) return term.number;
    if (term.kind == Term::Kind::infix) return combine(term);
    const auto given = subject_of(term).of_base ? base_.find(term.source) : base_.end();
    const Reading reading = given != base_.end() ? given->second : read_term(term, own_);
    for (const Text& fact : reading.facts) add(fact);
    if (!at_ && given == base_.end()) at_ = reading.at;
    return reading.value;
  }

  Value combine(const Term& term) {
    const std::string& sign = term.word;
    const std::optional<Duration> at_before = at_;
    const Value left = value_of(term.parts[0]);
    if (sign == "and" && left == 1) at_ = at_before;  // the fault, if there is one, lies in the other half
    const Value right = value_of(term.parts[1]);
    if (sign == "or") return truth(left == 1 || right == 1);
    if (!left || !right) return std::nullopt;
    if (sign == "+") return *left + *right;
    if (sign == "-") return *left - *right;
    if (sign == "*" || sign == "and") return *left * *right;
    if (sign == "/") {
      if (*right != 0) return *left / *right;
      add({"division by zero", "除数为零"});
      return std::nullopt;
    }
    return truth(compare(*left, sign, *right));
  }

  void add(const Text& fact) {
    if (!std::ranges::contains(facts_, fact)) facts_.push_back(fact);
  }

  const Observed& own_;
  const BaseReadings& base_;
  std::vector<Text> facts_;
  std::optional<Duration> at_;
};

}  // namespace

Reading read_term(const Term& term, const Observed& observed) { return Meter(observed).read(term); }

std::vector<const Term*> measured_terms(const Term& claim) {
  if (claim.kind == Term::Kind::number) return {};
  if (claim.kind != Term::Kind::infix) return {&claim};
  std::vector<const Term*> terms;
  for (const Term& part : claim.parts) terms.append_range(measured_terms(part));
  return terms;
}

Outcome judge(const Term& claim, const Observed& own, const BaseReadings& base) {
  return Judge(own, base).outcome_of(claim);
}

}  // namespace regionlab
