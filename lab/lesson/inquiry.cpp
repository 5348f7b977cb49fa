#include "lab/lesson/inquiry.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/strings.h"
#include "engine/protocol/nodes.h"
#include "lab/journal/catalog.h"
#include "lab/lesson/staging.h"
#include "lab/scenario/document.h"
#include "lab/scenario/ending.h"
#include "lab/scenario/event_fields.h"
#include "lab/scenario/record_measures.h"
#include "lab/shell/session.h"
#include "lab/workload/workload_spec.h"

namespace regionlab::lesson {
namespace {

auto at(const Written& written, const auto& work) { return Node{.origin = written.place}.blame(work); }

bool mentions(const Inquiry& inquiry, const RE2& word) {
  const auto has_it = [&](const Written& written) { return RE2::PartialMatch(written.text, word); };
  return std::ranges::any_of(inquiry.claims, has_it) || std::ranges::any_of(inquiry.blanks, has_it) ||
         std::ranges::any_of(inquiry.notes, has_it, &std::pair<std::string, Written>::second);
}

std::string with_notes(std::string source, const Notes& notes) {
  for (const auto& [name, note] : notes) {
    RE2::GlobalReplace(&source, R"((^|[^\w.'"]))" + name + R"(\b)", "\\1" + note.literal);
  }
  return source;
}

Term parse(const std::string& claim, const Scenario& scenario, const Notes& notes) {
  std::vector<std::string> workloads;
  workloads.reserve(scenario.workloads.size());
  for (const auto& workload : scenario.workloads) workloads.push_back(workload->name);
  return parse_claim(with_notes(claim, notes), workloads);
}

// A name that means nothing is taken for a table, of which every count is zero, so a claim could pass by a slip.
void require_known_tables(const Term& claim, const Run& run) {
  const std::vector<TableName>& tables = run.journal().metrics().tables();
  claim.visit([&](const Term& written) {
    const Term term = with_query_as_scope(written, run.scenario());
    const bool is_no_query = !term.query.empty() && number_of_query(term.query, run.scenario()) == 0;
    const std::string& name = is_no_query ? term.query : term.table;
    if (name.empty() || term.of_base || (!is_no_query && std::ranges::contains(tables, name))) return;
    throw InputError(
        text("This run has no table, workload or query '{}'.", "本次运行中没有名为 '{}' 的表、负载或查询。", name) +
        did_you_mean(name, tables));
  });
}

// What is between the braces of {{…}}, or what a note is of.
struct Blank {
  std::string source;
  bool as_share = false;
  std::string event, field;  // if it is "EVENT.FIELD"

  explicit Blank(const std::string& written) : source(written) {
    static const RE2 kShare(R"((?s)(.*?)\s+as\s+%)");
    static const RE2 kField(R"((\w+)\.(\w+))");
    as_share = RE2::FullMatch(written, kShare, &source);
    if (!RE2::FullMatch(source, kField, &event, &field) || event == "base") event.clear();
  }

  Term quantity(const Scenario& scenario, const Notes& notes) const {
    return parse(source + " != 0", scenario, notes).parts.front();
  }
};

Note note_of(Amount amount, bool as_share) {
  constexpr std::string_view kSuffixes[] = {"", "/s", "s", "B"};  // in the order of Unit
  const std::string shown = as_share ? format_measure(amount.value * 100, Unit::plain).append("%")
                                     : format_measure(amount.value, amount.unit);
  const std::string literal =
      amount.unit == Unit::bytes ? fmt::format("{:.0f}", amount.value) : fmt::format("{:.9f}", amount.value);
  return {Text::verbatim(shown), fmt::format("({}{})", literal, kSuffixes[static_cast<std::size_t>(amount.unit)])};
}

// At time zero there is no frame yet from which to read even the number of regions.
Run measurable(Run run) {
  if (run.now() == 0_s) run.advance_to({1_ns});
  return run;
}

// An audit lets the timeline's commands finish, and a script that sleeps between faults would then add later ones.
Run with_scripts_stopped(Run run) {
  for (const NodeId session : run.world().nodes(Role::shell)) run.edit_world().post(session, shell::Interrupt{});
  return run;
}

class Inquirer {
 public:
  Inquirer(const Run& run, bool audits) : ended_(measurable(run).with_last_frame_closed()) {
    if (audits) audit_.emplace(with_scripts_stopped(measurable(run)));
  }

  Outcome outcome_of(const Written& written, const Notes& notes) {
    const Term claim = claim_of(written, ended_.scenario(), notes);
    at(written, [&] { require_known_tables(claim, ended_); });
    Outcome outcome = judge(claim, observed(), base_readings(claim));
    outcome.name = written.text;
    return outcome;
  }

  Note value_of(const Written& written, const Notes& notes) {
    return at(written, [&] {
      const Blank blank(written.text);
      if (const auto note = notes.find(written.text); note != notes.end()) return note->second;
      if (const auto setting = value_of_setting(ended_.world().settings(), blank.source)) {
        std::string literal = *setting;
        std::erase(literal, ' ');
        return Note{Text::verbatim(*setting), literal};
      }
      if (!blank.event.empty()) return field_of(blank);
      const Term quantity = blank.quantity(ended_.scenario(), notes);
      require_known_tables(quantity, ended_);
      return note_of(amount_of(quantity, base_readings(quantity)), blank.as_share);
    });
  }

 private:
  Observed observed() const { return audit_ ? audit_->observed() : Observed{ended_, ended_.checks_so_far()}; }

  BaseReadings base_readings(const Term& claim) {
    BaseReadings readings;
    for (const Term* term : measured_terms(claim)) {
      if (!subject_of(*term).of_base) continue;
      if (!base_) {
        ScenarioSource source = ended_.scenario().source;
        source.variant.clear();
        source.answer.reset();
        Run run(load_scenario(std::move(source)), ended_.world().seed());
        run.finish();
        base_.emplace(run);
      }
      readings[term->source] = read_term(*term, base_->observed());
    }
    return readings;
  }

  // Those of the setup count too, so that a lesson can tell where its regions are.
  static const Event* latest(const std::string& kind, const Run& run) {
    const auto& events = run.journal().events();
    for (std::size_t count = events.size(); count > 0; --count) {
      if (events[count - 1].kind == kind && is_in_scope(events[count - 1], run, {})) return &events[count - 1];
    }
    return nullptr;
  }

  Note field_of(const Blank& blank) const {
    require_event_kind(blank.event);
    const Event* event = latest(blank.event, ended_);
    if (event == nullptr) throw InputError(text("There has been no {} yet.", "到目前为止还没有发生 {}。", blank.event));
    if (const auto amount = amount_in(*event, blank.field, ended_)) return note_of(*amount, blank.as_share);
    std::vector<std::string> names{"node", "time"};
    for (const Field& field : event->fields) names.emplace_back(field.name);
    if (!std::ranges::contains(names, blank.field)) {
      throw InputError(text("{} has no field '{}'.", "{} 没有字段 '{}'。", blank.event, blank.field) +
                       suggest(blank.field, names));
    }
    const std::string name = name_in(*event, blank.field);
    return {describe_field(*event, blank.field), parse_node(name) ? name : "'" + name + "'"};
  }

  Unit unit_of(const Term& term) const {
    if (term.measure != nullptr) return term.measure->unit;
    if (term.kind == Term::Kind::number) {
      if (to_lower(term.word).ends_with('b')) return Unit::bytes;
      return !term.word.empty() && term.word.back() >= 'a' ? Unit::seconds : Unit::plain;
    }
    const Run& run = term.of_base ? base_->run() : ended_;
    const Event* event = term.kind == Term::Kind::statistic ? latest(term.word, run) : nullptr;
    return event != nullptr ? amount_in(*event, term.field, run).value_or(Amount{}).unit : Unit::plain;
  }

  Amount amount_of(const Term& term, const BaseReadings& base) const {
    if (term.kind == Term::Kind::number) return {term.number, unit_of(term)};
    if (term.kind != Term::Kind::infix) {
      const Reading reading = subject_of(term).of_base ? base.at(term.source) : read_term(term, observed());
      if (!reading.value) throw InputError(reading.facts.front());
      return {*reading.value, unit_of(subject_of(term))};
    }
    const auto [left, left_unit] = amount_of(term.parts.front(), base);
    const auto [right, right_unit] = amount_of(term.parts.back(), base);
    const Unit either = left_unit == Unit::plain ? right_unit : left_unit;
    if (term.word == "+") return {left + right, either};
    if (term.word == "-") return {left - right, either};
    if (term.word == "*")
      return {left * right, left_unit == Unit::plain || right_unit == Unit::plain ? either : Unit::plain};
    if (right == 0) throw InputError(text("'{}' divides by zero.", "'{}' 的除数为零。", term.source));
    const bool is_rate = left_unit == Unit::plain && right_unit == Unit::seconds;
    return {left / right, is_rate ? Unit::per_second : right_unit == Unit::plain ? left_unit : Unit::plain};
  }

  Run ended_;
  std::optional<Ending> audit_;
  std::optional<Ending> base_;
};

const RE2& audited_words() {
  static const RE2 kWords(R"(\b(lost_writes|violates)\b)");
  return kWords;
}

}  // namespace

bool Inquiry::is_costly() const {
  static const RE2 kBase(R"(\bbase\.)");
  return mentions(*this, audited_words()) || mentions(*this, kBase);
}

Replies inquire(const Inquiry& inquiry, const Run& run) {
  Replies replies{.notes = inquiry.known};
  if (inquiry.notes.empty() && inquiry.claims.empty() && inquiry.blanks.empty()) return replies;
  Inquirer inquirer(run, mentions(inquiry, audited_words()));
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const InputError& error) {
      replies.mistakes.push_back(error.message());
    }
  };
  for (const auto& note : inquiry.notes) {
    attempt([&] { replies.notes[note.first] = inquirer.value_of(note.second, replies.notes); });
  }
  for (const Written& claim : inquiry.claims) {
    Outcome& outcome = replies.outcomes.emplace_back(claim.text, Outcome::Status::untested);
    attempt([&] { outcome = inquirer.outcome_of(claim, replies.notes); });
  }
  for (const Written& blank : inquiry.blanks) {
    attempt([&] { replies.values[blank.text] = inquirer.value_of(blank, replies.notes).shown; });
  }
  return replies;
}

Term claim_of(const Written& claim, const Scenario& scenario, const Notes& notes) {
  return at(claim, [&] { return parse(claim.text, scenario, notes); });
}

Term event_of(const Written& event, const Scenario& scenario, const Notes& notes) {
  return claim_of({"in_order(" + event.text + ")", event.place}, scenario, notes).parts.front();
}

void require_sound_blank(const Written& blank, const Scenario& scenario) {
  const Blank parts(blank.text);
  if (value_of_setting(scenario.settings, parts.source)) return;
  at(blank, [&] { parts.event.empty() ? void(parts.quantity(scenario, {})) : require_event_kind(parts.event); });
}

Outcome glance_at(const Written& claim, const Run& run, const Notes& notes) {
  try {
    return Inquirer(run, false).outcome_of(claim, notes);
  } catch (const InputError& error) {
    return {claim.text, Outcome::Status::failed, error.message()};
  }
}

double count_events(const Term& event, const Run& run) {
  return read_term(event, {run, run.checks_so_far()}).value.value_or(0);
}

}  // namespace regionlab::lesson
