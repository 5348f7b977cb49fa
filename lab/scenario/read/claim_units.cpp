#include "lab/scenario/read/claim_units.h"

#include "base/errors.h"
#include "base/strings.h"

namespace regionlab {
namespace {

// As powers: 2MB/s has bytes to the 1 and time to the -1.
struct Dimension {
  int time = 0;
  int bytes = 0;

  bool operator==(const Dimension&) const = default;
};

constexpr Dimension kPlain{}, kTime{.time = 1}, kRate{.time = -1}, kSize{.bytes = 1};

struct Quantity {
  Dimension dimension;
  bool is_constant = false;
  bool takes_bare_numbers = true;  // "p99 < 50" could mean seconds or milliseconds
  bool is_unknown = false;         // an event's field shows its unit only in a run
};

Quantity of_number(std::string_view written) {
  const std::string word = to_lower(written);
  const bool has_unit = !word.empty() && word.back() >= 'a';
  return {has_unit ? (word.ends_with('b') ? kSize : kTime) : kPlain, true};
}

Quantity of_measure(const Measure& measure) {
  switch (measure.unit) {
    case Unit::seconds: return {.dimension = kTime, .takes_bare_numbers = measure.name.ends_with("_seconds")};
    case Unit::per_second: return {kRate};
    case Unit::bytes: return {kSize};
    default: return {};
  }
}

// Whether something without a unit can be set against something with one. Arithmetic over counts gets the benefit of
// the doubt, as in "flushed_bytes > 100 * operations".
bool can_meet(const Term& plain_term, const Quantity& plain, const Quantity& other) {
  if (!plain.is_constant) return plain_term.kind == Term::Kind::infix || !other.is_constant;
  const bool is_zero = plain_term.kind == Term::Kind::number && plain_term.number == 0;
  return is_zero || (other.takes_bare_numbers && !plain_term.word.ends_with('%'));
}

Quantity of_term(const Term& term);

Quantity of_infix(const Term& term) {
  const Quantity left = of_term(term.parts.front());
  const Quantity right = of_term(term.parts.back());
  if (term.word == "and" || term.word == "or") return {};
  if (left.is_unknown || right.is_unknown) return {.is_unknown = true};
  Quantity whole{left.dimension == kPlain ? right.dimension : left.dimension, left.is_constant && right.is_constant};
  if (term.word == "*" || term.word == "/") {
    const int sign = term.word == "*" ? 1 : -1;
    whole.dimension = {left.dimension.time + sign * right.dimension.time,
                       left.dimension.bytes + sign * right.dimension.bytes};
  } else if (left.dimension != right.dimension &&
             !(left.dimension == kPlain && can_meet(term.parts.front(), left, right)) &&
             !(right.dimension == kPlain && can_meet(term.parts.back(), right, left))) {
    throw InputError(
        text("The units of '{}' and '{}' do not match. Write a time as 50ms, a size as 2MB, a rate as 2000/s and a "
             "count as 5.",
             "'{}' 与 '{}' 的单位不一致。时间写作 50ms，大小写作 2MB，速率写作 2000/s，次数写作 5。",
             term.parts.front().source, term.parts.back().source));
  }
  whole.takes_bare_numbers = whole.dimension != kTime || (left.takes_bare_numbers && right.takes_bare_numbers);
  return whole;
}

Quantity of_term(const Term& term) {
  switch (term.kind) {
    case Term::Kind::number: return of_number(term.word);
    case Term::Kind::measure: return of_measure(*term.measure);
    case Term::Kind::statistic: return {.is_unknown = true};
    case Term::Kind::peak: return of_term(term.parts.front());
    case Term::Kind::infix: return of_infix(term);
    default: return {};
  }
}

}  // namespace

void require_matching_units(const Term& claim) { of_term(claim); }

}  // namespace regionlab
