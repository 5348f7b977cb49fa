// From the text of an expectation to its Term.
#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "base/typed_text.h"
#include "engine/protocol/nodes.h"
#include "lab/checks/checks.h"
#include "lab/journal/catalog.h"
#include "lab/scenario/event_fields.h"
#include "lab/scenario/expectation.h"
#include "lab/scenario/read/claim_units.h"
#include "lab/scenario/read_workload.h"
#include "lab/workload/formula.h"

namespace regionlab {
namespace {

// In the order of Term::Summary.
constexpr std::string_view kSummaries[] = {"sum", "mean", "min", "max", "first", "last"};

[[noreturn]] void fail(Text why) { throw InputError(std::move(why)); }

bool is_logical(std::string_view sign) { return sign == "and" || sign == "or"; }

bool is_true_or_false(const Term& term) {
  return term.kind == Term::Kind::in_order || term.kind == Term::Kind::violates ||
         (term.kind == Term::Kind::infix && !std::string_view("+-*/").contains(term.word));
}

std::string_view name_in(const Formula& formula) {
  return formula.kind == Formula::Kind::string ? formula.word : formula.source;
}

// Times come out in seconds, and sizes in bytes.
double read_quantity(std::string_view word) {
  const std::string digits = without_digit_groups(word);
  const bool percent = digits.ends_with('%');
  if (const auto number = parse_number(digits.substr(0, digits.size() - (percent ? 1 : 0)))) {
    return percent ? *number / 100 : *number;
  }
  if (const auto duration = parse_duration(digits); duration && !digits.ends_with('M')) return duration->seconds();
  if (const auto size = parse_size(digits); size && to_lower(digits).ends_with('b')) return static_cast<double>(*size);
  fail(text("Cannot read '{}'. Write a number such as 1000, 0.5, 90%, 50ms or 2MB.",
            "无法解析 '{}'。数值的写法如 1000、0.5、90%、50ms 或 2MB。", word));
}

void read_number(std::string_view word, Term& term) {
  term.number = read_quantity(word);
  term.word = word;
}

Exception read_exception(std::string_view name) {
  const auto known = exception_names();
  for (const std::string& spelling : {std::string(name), std::string(name) + "Exception"}) {
    const auto found = std::ranges::find(known, spelling);
    if (found != known.end()) return static_cast<Exception>(found - known.begin());
  }
  fail(text("There is no exception '{}'.", "没有名为 '{}' 的异常。", name) +
       suggest(name, std::vector<std::string>(known.begin(), known.end())));
}

bool is_comparison(const Formula& formula) {
  return formula.kind == Formula::Kind::infix && formula.word.find_first_of("<=>") != std::string_view::npos;
}

Term::Condition read_condition(const Formula& comparison) {
  const Formula& field = comparison.parts.front();
  const Formula& value = comparison.parts.back();
  Term::Condition condition{.field = std::string(field.word), .sign = std::string(comparison.word)};
  const bool is_name = (value.kind == Formula::Kind::name || value.kind == Formula::Kind::string) &&
                       !value.word.empty() && (condition.sign == "==" || condition.sign == "!=");
  if (field.kind != Formula::Kind::name || (!is_name && value.kind != Formula::Kind::number)) {
    fail(text("Cannot read the condition '{}'. Write it like size > 1MB or why == flush_by_user.",
              "无法解析条件 '{}'，正确写法如 size > 1MB 或 why == flush_by_user。", comparison.source));
  }
  if (is_name) {
    condition.name = value.word;
  } else {
    condition.number = read_quantity(value.word);
  }
  require_well_spelt(condition.field, condition.name);
  return condition;
}

// Beside another operation, `lookup` can only be the name of a query.
bool add_operation(Operation operation, Term& term) {
  const std::optional<Operation> earlier = std::exchange(term.operation, operation);
  if (!earlier) return true;
  if (operation == Operation::lookup) term.operation = earlier;
  return (operation == Operation::lookup) != (earlier == Operation::lookup) &&
         std::exchange(term.query, "lookup").empty();
}

class ClaimReader {
 public:
  explicit ClaimReader(std::span<const std::string> workloads) : workloads_(workloads) {}

  Term claim(const Formula& formula) const {
    Term term = read(formula);
    if (!is_true_or_false(term)) {
      fail(text("'{0}' claims nothing. Compare it, as in {0} > 0.", "'{0}' 不是一个判断。请加上比较，如 {0} > 0。",
                term.source));
    }
    return term;
  }

 private:
  Term read(const Formula& formula) const {
    Term term{.source = std::string(formula.source)};
    switch (formula.kind) {
      case Formula::Kind::number: read_number(formula.word, term); break;
      case Formula::Kind::negation:
        term = {
            .kind = Term::Kind::infix, .source = term.source, .word = "-", .parts = {{}, quantity(formula.parts[0])}};
        break;
      case Formula::Kind::infix: read_infix(formula, term); break;
      default: read_call(formula, term);
    }
    return term;
  }

  Term quantity(const Formula& formula) const {
    Term term = read(formula);
    if (is_true_or_false(term)) {
      fail(text("'{}' is true or false, not a number. Join comparisons with `and`.",
                "'{}' 是判断而不是数值。多个比较请用 `and` 连接。", term.source));
    }
    return term;
  }

  void read_infix(const Formula& formula, Term& term) const {
    if (formula.word == ".." || formula.word == "%") {
      fail(text("An expectation cannot use '{}' here: {}", "期望中不能在此处使用 '{}'：{}", formula.word,
                formula.source));
    }
    term.kind = Term::Kind::infix;
    term.word = formula.word;
    for (const Formula& part : formula.parts)
      term.parts.push_back(is_logical(term.word) ? claim(part) : quantity(part));
  }

  void read_call(const Formula& call, Term& term) const {
    std::string_view name = call.word;
    term.of_base = name.starts_with("base.");
    if (term.of_base) name.remove_prefix(std::string_view("base.").size());
    const std::span<const Formula> arguments = call.parts;
    const auto require = [&](bool holds, std::string_view example) {
      if (!holds)
        fail(text("Cannot read '{}'. Write it like {}.", "无法解析 '{}'，正确写法如 {}。", call.source, example));
    };

    if ((name == "s" || name == "min") && arguments.empty()) {  // as in 2000/s
      read_number("1" + std::string(name), term);
    } else if (const auto* summary = std::ranges::find(kSummaries, name); summary != std::end(kSummaries)) {
      const std::vector<std::string_view> path = split(arguments.empty() ? "" : name_in(arguments[0]), '.');
      require(path.size() == 2 && !path[1].empty(), std::string(name) + "(flush_finished.size)");
      read_event(path[0], arguments.subspan(1), term);
      term.kind = Term::Kind::statistic;
      term.summary = static_cast<Term::Summary>(summary - std::begin(kSummaries));
      term.field = path[1];
      require_well_spelt(term.field, {});
    } else if (name == "count") {
      require(!arguments.empty(), "count(flush_started)");
      read_event(name_in(arguments[0]), arguments.subspan(1), term);
    } else if (name == "errors") {
      require(!arguments.empty(), "errors(RegionTooBusyException)");
      term.kind = Term::Kind::errors;
      term.exception = read_exception(name_in(arguments[0]));
      read_scopes(arguments.subspan(1), Measure::kWorkload, term);
    } else if (name == "peak") {
      require(arguments.size() == 2 && parse_duration(arguments[1].source, 1_s) >= 10_ms, "peak(p99(get), 5s)");
      term.kind = Term::Kind::peak;
      term.width = *parse_duration(arguments[1].source, 1_s);
      term.parts.push_back(read(arguments[0]));
      require(term.parts[0].kind >= Term::Kind::measure && term.parts[0].kind <= Term::Kind::errors,
              "peak(p99(get), 5s)");
    } else if (name == "in_order") {
      require(!arguments.empty(), "in_order(session_expired, region_opened)");
      term.kind = Term::Kind::in_order;
      for (const Formula& event : arguments) {
        read_event(event.word, event.parts, term.parts.emplace_back(Term{.source = std::string(event.source)}));
      }
    } else if (name == "violates") {
      require(arguments.size() == 1, "violates(durability)");
      read_check(name_in(arguments[0]), term);
    } else {
      read_measure(name, arguments, term);
    }
    for (Term& part : term.parts) part.of_base |= term.of_base;
  }

  void read_event(std::string_view kind, std::span<const Formula> arguments, Term& term) const {
    require_event_kind(kind);
    term.kind = Term::Kind::count;
    term.word = kind;
    std::vector<Formula> scopes;
    for (const Formula& argument : arguments) {
      if (is_comparison(argument)) {
        term.conditions.push_back(read_condition(argument));
      } else {
        scopes.push_back(argument);
      }
    }
    read_scopes(scopes, Measure::kWorkload | Measure::kTable | Measure::kNode, term);
  }

  static void read_check(std::string_view name, Term& term) {
    if (!std::ranges::contains(kCheckNames, name)) {
      fail(text("There is no check '{}'.", "没有名为 '{}' 的检查。", name) +
           suggest(name, std::vector<std::string>(kCheckNames.begin(), kCheckNames.end())));
    }
    term.kind = Term::Kind::violates;
    term.word = name;
  }

  void read_measure(std::string_view name, std::span<const Formula> scopes, Term& term) const {
    const auto found = std::ranges::find(measures(), name, &Measure::name);
    if (found == measures().end()) {
      std::vector<std::string> names{"peak", "count", "errors", "in_order", "violates"};
      names.insert(names.end(), std::begin(kSummaries), std::end(kSummaries));
      for (const Measure& measure : measures()) names.emplace_back(measure.name);
      const Text advice =
          find_event_kind(name) != nullptr ? text(" Write count({}).", "请写 count({})。", name) : suggest(name, names);
      fail(text("There is no metric '{}'.", "没有名为 '{}' 的指标。", name) + advice);
    }
    term.kind = Term::Kind::measure;
    term.measure = &*found;
    read_scopes(scopes, found->scopes, term);
  }

  void read_scopes(std::span<const Formula> scopes, std::uint8_t allowed, Term& term) const {
    for (const Formula& scope : scopes) {
      const std::string_view name = name_in(scope);
      if (name.contains("..")) {
        term.window = parse_window(name);
        if (term.window) continue;
        fail(text("The window '{}' needs a start and a later end, as in 50s..60s.",
                  "时间窗口 '{}' 应为起止时间（先早后晚），如 50s..60s。", name));
      }
      const auto operation = std::ranges::find(operation_names(), name);
      const bool is_workload = std::ranges::contains(workloads_, name);
      bool fits = false;
      if (operation != operation_names().end() && (allowed & Measure::kOperation) != 0) {
        fits = add_operation(static_cast<Operation>(operation - operation_names().begin()), term);
      } else if ((is_workload && (allowed & Measure::kWorkload) != 0) || parse_node(name)) {
        fits = std::exchange(term.node, name).empty() && (is_workload || (allowed & Measure::kNode) != 0);
      } else if (!term.table.empty() && (allowed & Measure::kOperation) != 0) {
        fits = std::exchange(term.query, name).empty();  // see with_query_as_scope()
      } else {
        fits = std::exchange(term.table, name).empty() && (allowed & Measure::kTable) != 0;
      }
      if (!fits) {
        fail(text("In '{}', '{}' cannot be a scope. docs/reference/expectations.md lists what narrows each metric.",
                  "'{}' 中的 '{}' 不能用作范围。各指标支持的范围见 docs/reference/expectations.md。", term.source,
                  name) +
             (is_workload ? Text{} : did_you_mean(name, workloads_)));
      }
    }
  }

  std::span<const std::string> workloads_;
};

}  // namespace

Term parse_claim(std::string_view source, std::span<const std::string> workloads) {
  const std::string ascii = with_ascii_forms(source, workloads);
  Term claim = ClaimReader(workloads).claim(parse_formula(ascii));
  require_matching_units(claim);
  return claim;
}

void require_event_kind(std::string_view name) {
  if (find_event_kind(name) != nullptr) return;
  fail(text("There is no event '{}'.", "没有名为 '{}' 的事件。", name) + suggest(name, event_kind_names()));
}

}  // namespace regionlab
