// A scenario's claims about its own run, such as "p99(get, 50s..60s) < 2 * base.p99(get)".
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/checks/outcome.h"
#include "lab/scenario/measures.h"

namespace regionlab {

struct Term {
  enum class Kind : std::uint8_t { number, measure, count, statistic, errors, peak, in_order, violates, infix };
  // What a statistic makes of a field of many events.
  enum class Summary : std::uint8_t { sum, mean, min, max, first, last };
  // What an event must have, as in "why == flush_by_user" or "size > 1MB".
  struct Condition {
    std::string field, sign;
    std::string name;  // what the field is compared with, if that is no number
    double number = 0;
  };

  Kind kind = Kind::number;
  std::string source;
  std::string word;  // the operator, or the name of the event or check
  double number = 0;
  const Measure* measure = nullptr;
  Exception exception = Exception::io;
  bool of_base = false;
  std::vector<Term> parts;
  Summary summary = Summary::sum;
  std::string field;  // of a statistic
  std::vector<Condition> conditions;

  // Scope and window. Tables get their numbers only in a run, and the base run may number its workloads differently.
  std::optional<Operation> operation;
  std::string table, node, query;
  std::optional<Window> window;
  Duration width;  // of a peak's windows

  void visit(auto&& visitor) const {
    visitor(*this);
    for (const Term& part : parts) part.visit(visitor);
  }
};

struct Expectation {
  std::string place;
  Term claim;
  Text title;                    // what it stands for, in plain words; may be empty
  std::optional<double> points;  // nothing: it must hold
};

// Throws InputError. A scope that is no operation, workload or node is taken for a table.
Term parse_claim(std::string_view source, std::span<const std::string> workloads);

// Throws InputError unless the catalog has this kind of event.
void require_event_kind(std::string_view name);

// What a term that is neither a number nor an operator came to. True is 1.
struct Reading {
  std::optional<double> value;  // nothing: there are no samples
  std::vector<Text> facts;      // such as "p99(get) = 3 ms"
  std::optional<Duration> at;   // where its window ends, or the worst of a peak's
};
Reading read_term(const Term& term, const Observed& observed);

// The parts of a claim that have a reading, from left to right.
std::vector<const Term*> measured_terms(const Term& claim);
// The metric or count itself, or the one that a peak is of.
inline const Term& subject_of(const Term& term) { return term.kind == Term::Kind::peak ? term.parts.front() : term; }

// What the base run's terms came to, by their text. A term that is not here is read from the run itself.
using BaseReadings = std::map<std::string, Reading>;
Outcome judge(const Term& claim, const Observed& own, const BaseReadings& base = {});

}  // namespace regionlab
