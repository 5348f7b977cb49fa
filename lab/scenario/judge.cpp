// Works out an expectation's terms, and says what each metric in it came to.
#include <algorithm>

#include "lab/scenario/expectation.h"
#include "lab/scenario/run.h"

namespace regionlab {
namespace {

using Kind = Term::Kind;
using Value = std::optional<double>;

Value truth(bool holds) { return holds ? 1 : 0; }

Scope scope_of(const Term& term, const Run& run) {
  Scope scope{.operation = term.operation};
  const std::vector<TableName>& tables = run.journal().metrics().tables();
  // A table that never came to be gets a number that nothing has.
  if (!term.table.empty())
    scope.table = static_cast<TableIndex>(std::ranges::find(tables, term.table) - tables.begin());
  if (term.node.empty()) return scope;
  const auto named = run.world().given_names().find(term.node);
  const NodeId nobody = node_of(Role::workload, UINT16_MAX);
  scope.node = named != run.world().given_names().end() ? named->second : parse_node(term.node).value_or(nobody);
  return scope;
}

class Judge {
 public:
  Judge(const Observed& own, const Observed& base) : own_(own), base_(base) {}

  Value value_of(const Term& term) {
    switch (term.kind) {
      case Kind::number: return term.number;
      case Kind::infix: return combine(term);
      case Kind::in_order: return truth(is_in_order(term));
      case Kind::violates: return truth(is_violated(term));
      case Kind::peak: return tell(term, term.parts.front(), peak(term.parts.front(), term.width));
      default: return tell(term, term, take(term, term.window));
    }
  }

  const Text& told() const { return told_; }

 private:
  const Observed& observed_by(const Term& term) const { return term.of_base ? base_ : own_; }
  Query query_of(const Term& term, std::optional<Window> window) const {
    return {observed_by(term), scope_of(term, observed_by(term).run), window};
  }

  Value take(const Term& term, std::optional<Window> window) const {
    const Query query = query_of(term, window);
    if (window && window->from >= query.observed.run.now()) return std::nullopt;
    if (term.kind == Kind::count) return static_cast<double>(events_of(query, term.word).size());
    if (term.kind == Kind::errors) return static_cast<double>(count_errors(query, term.exception));
    return term.measure->take(query);
  }

  // The windows overlap, so that a burst which straddles two of them is not halved.
  Value peak(const Term& term, Duration width) const {
    constexpr std::int64_t kWindowsPerWidth = 5;
    const Run& run = observed_by(term).run;
    const Duration frame = run.scenario().frame_interval;
    const Duration stride = frame * std::max<std::int64_t>(width / kWindowsPerWidth / frame, 1);
    const Window whole = term.window.value_or(Window{});
    const Duration end = std::min(whole.to, run.now());
    const bool low_is_worse = term.measure != nullptr && term.measure->low_is_worse;
    Value worst;
    for (Duration to = whole.from + width;; to += stride) {
      const Duration last = std::min(to, end);
      const Value value = take(term, Window{std::max(last - width, whole.from), last});
      if (value && (!worst || (low_is_worse ? value < worst : value > worst))) worst = value;
      if (to >= end) return worst;
    }
  }

  Value combine(const Term& term) {
    const Value left = value_of(term.parts[0]);
    const Value right = value_of(term.parts[1]);
    const std::string& sign = term.word;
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
    if (sign == "!=") return truth(*left != *right);
    return truth(sign.contains(*left < *right ? '<' : *left > *right ? '>' : '='));
  }

  bool is_in_order(const Term& term) {
    const Event* previous = nullptr;
    for (const Term& part : term.parts) {
      const std::vector<const Event*> events = events_of(query_of(part, part.window), part.word);
      const auto next = std::ranges::upper_bound(events, previous != nullptr ? previous->id : 0, {}, &Event::id);
      if (next == events.end()) {
        add(previous != nullptr ? text("no {} after that", "此后没有 {}", part.source)
                                : text("no {}", "没有 {}", part.source));
        return false;
      }
      previous = *next;
      add(text("{} at {}", "{} 于 {}", part.source, format_duration(observed_by(part).run.since_zero(previous->time))));
    }
    return true;
  }

  bool is_violated(const Term& term) {
    const std::vector<Outcome> checks = observed_by(term).checks.outcomes();
    const Outcome& check = *std::ranges::find(checks, term.word, &Outcome::name);
    add(check.detail);
    return check.failed();
  }

  Value tell(const Term& term, const Term& measured, Value value) {
    const Unit unit = measured.measure != nullptr ? measured.measure->unit : Unit::plain;
    add(value ? Text::verbatim(term.source + " = " + format_measure(*value, unit))
              : text("{} has no samples", "{} 没有样本", term.source));
    return value;
  }

  void add(const Text& fact) {
    if (!std::ranges::contains(facts_, fact)) told_ = facts_.empty() ? fact : told_ + Text{", ", "，"} + fact;
    facts_.push_back(fact);
  }

  const Observed& own_;
  const Observed& base_;
  std::vector<Text> facts_;
  Text told_;
};

}  // namespace

Outcome judge(const Term& claim, const Observed& own, const Observed& base) {
  Judge judge(own, base);
  const bool holds = judge.value_of(claim) == 1;
  return {claim.source, holds ? Outcome::Status::passed : Outcome::Status::failed, judge.told()};
}

}  // namespace regionlab
