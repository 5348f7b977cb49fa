// Goes through a key from left to right. A part that follows from what is given extends the prefix. One that does not
// may have few enough values to try them all, which is worth it only if something useful comes after it.
#include "lab/query/plan.h"

#include <algorithm>

#include "lab/query/key_parts.h"
#include "lab/query/key_shapes.h"

namespace regionlab {
namespace {

using Type = Expression::Type;
using Function = Expression::Function;

// Once the prefix has picked out the rows, more ranges than this cost more than reading those rows does.
constexpr std::int64_t kMostRangesForOrder = 64;

const Expression kNow{.function = Function::now};
const Expression kSeq{.function = Function::seq};

struct Salt {
  Expression part;
  std::vector<Expression> values;
};

// What the reader can put into a key: what it is given, and the salts that it tries.
struct Knowledge {
  std::vector<Expression> parts;  // the given ones first
  std::vector<std::vector<Expression>> salts;
  std::int64_t ranges = 1;

  std::size_t index_of(const Expression& part) const {
    const auto matches = [&](const Expression& known) { return is_same(known, part); };
    return static_cast<std::size_t>(std::ranges::find_if(parts, matches) - parts.begin());
  }
  bool knows(const Expression& part) const {
    if (part.function == Function::constant || index_of(part) < parts.size()) return true;
    return !is_draw(part) && !part.arguments.empty() &&
           std::ranges::all_of(part.arguments, [&](const Expression& argument) { return knows(argument); });
  }
  Knowledge with(Salt salt) const {
    Knowledge more = *this;
    more.ranges *= std::ssize(salt.values);
    more.parts.push_back(std::move(salt.part));
    more.salts.push_back(std::move(salt.values));
    return more;
  }
};

// With the fewest ranges: by trying either the part's own values, or those of what it is made from.
std::optional<Knowledge> try_salts(const Knowledge& known, const Expression& part) {
  if (known.knows(part)) return known;
  std::optional<Knowledge> best;
  if (!is_draw(part) && !part.arguments.empty()) {
    best = known;
    for (const Expression& argument : part.arguments) best = best ? try_salts(*best, argument) : std::nullopt;
  }
  auto values = possible_values(part, (best ? best->ranges - 1 : kMostRanges) / known.ranges);
  return values ? known.with({part, *std::move(values)}) : best;
}

Expression replaced(const Expression& part, auto&& replacement_of) {
  if (auto replacement = replacement_of(part)) return *std::move(replacement);
  Expression whole = part;
  for (Expression& argument : whole.arguments) argument = replaced(argument, replacement_of);
  return whole;
}

bool mentions(const Expression& part, const Expression& inner) {
  return is_same(part, inner) ||
         std::ranges::any_of(part.arguments, [&](const Expression& argument) { return mentions(argument, inner); });
}

// Whether the text that follows a part shows where that ends.
bool is_ended_by(const Expression& part, const Expression& next) {
  if (next.function != Function::constant || next.text.empty()) return false;
  const char first = next.text.front();
  const bool is_letter = (first | 0x20) >= 'a' && (first | 0x20) <= 'z';
  return (first < '0' || first > '9') && (!is_letter || unwrapped(part).type == Type::integer);
}

class Planner {
 public:
  Planner(const Expression& key, const std::vector<Expression>& fields, const Question& question)
      : question_(question), by_(inline_fields(question.by, fields)) {
    for (const Expression& given : question.given) given_.parts.push_back(inline_fields(given, fields));
    split(inline_fields(key, fields));
  }

  QueryPlan plan() const {
    Knowledge known = given_;
    QueryPlan best = plan_of(known, known_from(known, 0));
    std::size_t best_length = known_from(known, 0);
    for (std::size_t length = best_length; length < parts_.size();) {
      auto more = try_times(known, parts_[length]).or_else([&] { return try_salts(known, parts_[length]); });
      if (!more) break;
      known = *std::move(more);
      length = known_from(known, length);
      QueryPlan longer = plan_of(known, length);
      const bool picked_out = !given_.parts.empty() && picks_out(best_length);
      const bool narrows = !picked_out && uses_given(best_length, length);
      const bool uses_time = longer.stops_early > best.stops_early || longer.bounded_by_time > best.bounded_by_time;
      if (narrows || (uses_time && (!picked_out || longer.ranges <= best.ranges * kMostRangesForOrder))) {
        best = std::move(longer);
        best_length = length;
      }
    }
    return best;
  }

 private:
  void split(const Expression& part) {
    if (part.function != Function::join || given_.index_of(part) < given_.parts.size()) return parts_.push_back(part);
    for (const Expression& piece : part.arguments) split(piece);
  }

  std::size_t known_from(const Knowledge& known, std::size_t length) const {
    while (length < parts_.size() && known.knows(parts_[length])) ++length;
    return length;
  }

  bool uses_given(std::size_t from, std::size_t to) const {
    return std::any_of(parts_.begin() + std::ptrdiff_t(from), parts_.begin() + std::ptrdiff_t(to),
                       [&](const Expression& part) {
                         return std::ranges::any_of(given_.parts, [&](const auto& one) { return mentions(part, one); });
                       });
  }

  // Whether only the rows that have the given values start so.
  bool picks_out(std::size_t length) const {
    return std::ranges::all_of(given_.parts, [&](const Expression& given) {
      return std::ranges::any_of(std::span(parts_).first(length), [&](const auto& one) { return reveals(one, given); });
    });
  }

  bool lacks_separator(std::size_t length) const {
    for (std::size_t index = 0; index < length; ++index) {
      const bool is_ended = index + 1 < length && is_ended_by(parts_[index], parts_[index + 1]);
      if (!is_ended && !has_fixed_width(parts_[index])) return true;
    }
    return false;
  }

  Expression at_time(const Expression& part, const Expression& time) const {
    return replaced(part,
                    [&](const Expression& one) { return is_same(one, by_) ? std::optional(time) : std::nullopt; });
  }

  // A time that a file spells in its own way cannot be worked out from a number.
  std::optional<Trend> trend_in_time(const Expression& part) const {
    const bool is_spelled =
        unwrapped(part).function == Function::column || (unwrapped(by_).type == Type::text && is_same(part, by_));
    return question_.last > 0_s && !is_spelled ? trend_of(part, by_) : std::nullopt;
  }

  // With `last`, a day or an hour in the key is a salt like any other.
  std::optional<Knowledge> try_times(const Knowledge& known, const Expression& part) const {
    const auto trend = trend_in_time(part);
    const std::int64_t last = question_.last.millis();
    if (!trend || trend->step == 1 || last / trend->step + 2 > kMostRanges / known.ranges) return std::nullopt;
    Salt salt{part};
    for (std::int64_t ago = 0; ago < last + trend->step; ago += trend->step) {
      const Expression then{.function = Function::subtract, .arguments = {kNow, {.integer = std::min(ago, last)}}};
      salt.values.push_back(at_time(part, then));
    }
    return known.with(std::move(salt));
  }

  // `seq` and `now` grow together, so either puts records in the order of the other, but `now` has ties.
  std::optional<Trend> order_of(const Expression& part) const {
    if (auto trend = trend_of(part, by_)) {
      if (unwrapped(part).data != nullptr) trend->step = 1;  // a file's own times are no finer than it spells them
      return trend;
    }
    const auto rises_with = [&](const Expression& clock) {
      const auto trend = numeric_trend_of(by_, clock);
      return trend && !trend->descends;
    };
    if (!rises_with(kNow) && !rises_with(kSeq)) return std::nullopt;
    if (const auto trend = trend_of(part, kSeq)) return trend;
    auto trend = trend_of(part, kNow);
    if (trend && !rises_with(kNow)) trend->step = INT64_MAX;
    return trend;
  }

  // Whether what follows the prefix sorts the rows by time, and if so, whether the newest come first.
  std::optional<bool> newest_come_first(const Knowledge& known, std::size_t length) const {
    std::optional<bool> descends;
    for (const Expression& part : std::span(parts_).subspan(length)) {
      if (known.knows(part)) continue;
      const auto trend = order_of(part);
      if (!trend || trend->descends != descends.value_or(trend->descends)) return std::nullopt;
      descends = trend->descends;
      if (trend->step == 1) return descends;
    }
    return std::nullopt;
  }

  static QueryPlan::Obstacle obstacle_of(const Expression& part) {
    if (mentions(part, kNow)) return QueryPlan::Obstacle::time;
    return mentions(part, kSeq) ? QueryPlan::Obstacle::counter : QueryPlan::Obstacle::other;
  }

  Expression prefix_of(const Knowledge& known, std::size_t length) const {
    const auto variable_of = [&](const Expression& part) -> std::optional<Expression> {
      const std::size_t index = known.index_of(part);
      if (index == known.parts.size()) return std::nullopt;
      return Expression{.function = Function::field,
                        .type = known.parts[index].type,
                        .hash_digits = part.hash_digits,
                        .integer = static_cast<std::int64_t>(index)};
    };
    Expression prefix{.function = Function::join, .type = Type::text};
    for (const Expression& part : std::span(parts_).first(length))
      prefix.arguments.push_back(replaced(part, variable_of));
    return prefix;
  }

  QueryPlan plan_of(const Knowledge& known, std::size_t length) const {
    QueryPlan plan{.kind = QueryPlan::Kind::get,
                   .ranges = known.ranges,
                   .newest = question_.newest,
                   .salts = known.salts,
                   .prefix = prefix_of(known, length),
                   .last = question_.last};
    for (const Expression& given : given_.parts) plan.given_types.push_back(given.type);
    if (length == parts_.size()) return plan;

    const Expression& next = parts_[length];
    if (const auto first = question_.newest > 0 ? newest_come_first(known, length) : std::nullopt) {
      plan.stops_early = true;
      plan.reversed = !*first;
    }
    const auto trend = trend_in_time(next);
    if (trend) {
      plan.bounded_by_time = true;
      plan.time = at_time(next, kNow);
      plan.time_descends = trend->descends;
    }
    plan.lacks_separator = lacks_separator(length);
    const bool meets_old_rows = question_.last > 0_s && (!trend || trend->step > 1);
    plan.filtered = plan.lacks_separator || !picks_out(length) || meets_old_rows;
    if (plan.filtered || question_.newest > 0) plan.obstacle = obstacle_of(next);
    const bool is_narrowed = !std::ranges::all_of(std::span(parts_).first(length), is_constant) ||
                             plan.bounded_by_time || (plan.stops_early && !plan.filtered);
    plan.kind = is_narrowed ? QueryPlan::Kind::range : QueryPlan::Kind::full_scan;
    return plan;
  }

  const Question& question_;
  Expression by_;
  Knowledge given_;
  std::vector<Expression> parts_;  // of the key, from left to right
};

}  // namespace

QueryPlan plan_query(const Expression& key, const std::vector<Expression>& fields, const Question& question) {
  return Planner(key, fields, question).plan();
}

}  // namespace regionlab
