#include "lab/query/key_shapes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/data/data_set.h"
#include "lab/query/key_parts.h"

namespace regionlab {
namespace {

using Type = Expression::Type;
using Function = Expression::Function;
__extension__ using Wide = __int128;

constexpr std::int64_t kSamplesOfAColumn = 2000;

struct Span {
  Wide low = 0, high = 0;
};

// Nothing limits `seq` or a number from a file. To list their salts, all that is possible must be counted. To judge a
// width, a file is sampled and `seq` is taken to stay small, since whoever writes pad(seq, 6) means it to be enough.
enum class Outlook : std::uint8_t { possible, likely };

// Of a file's column, from its first record to its last.
std::vector<std::string_view> samples_of(const Expression& column) {
  const std::int64_t last = column.data->size() - 1;
  const std::int64_t steps = std::min(last, kSamplesOfAColumn);
  std::vector<std::string_view> values;
  for (std::int64_t step = 0; step <= steps; ++step) {
    values.push_back(column.data->value(step == 0 ? 0 : last * step / steps, static_cast<std::size_t>(column.integer)));
  }
  return values;
}

std::optional<Span> span_of_samples(const Expression& column) {
  Span all{INT64_MAX, INT64_MIN};
  for (const std::string_view value : samples_of(column)) {
    const auto number = parse_integer(value);
    if (!number) return std::nullopt;
    all = {std::min<Wide>(all.low, *number), std::max<Wide>(all.high, *number)};
  }
  return all;
}

std::span<const Expression> branches_of(const Expression& part) {
  if (part.function == Function::choice) return part.arguments;
  return part.function == Function::choose_if ? std::span(part.arguments).subspan(1) : std::span<const Expression>();
}

Bytes text_of(const Expression& constant) { return Record(Random(0, {})).text(constant); }

std::optional<Span> span_of(const Expression& part, Outlook outlook);

std::optional<Span> span_of_arithmetic(const Expression& part, Outlook outlook) {
  const auto left = span_of(part.arguments.front(), outlook);
  const auto right = span_of(part.arguments.back(), outlook);
  if (part.function == Function::remainder && right) {
    const Wide most = std::max(right->high, -right->low) - 1;
    const bool may_be_negative = left ? left->low < 0 : part.arguments.front().type != Type::text;
    return Span{may_be_negative ? -most : 0, left ? std::min(most, std::max<Wide>(left->high, 0)) : most};
  }
  if (!left && part.function == Function::absolute) return Span{0, INT64_MAX};
  if (!left || !right) return std::nullopt;
  const auto corners = [&](auto combine) {
    const auto [low, high] = std::minmax<Wide>({combine(left->low, right->low), combine(left->low, right->high),
                                                combine(left->high, right->low), combine(left->high, right->high)});
    return Span{low, high};
  };
  switch (part.function) {
    case Function::add: return corners(std::plus());
    case Function::subtract: return corners(std::minus());
    case Function::multiply: return corners(std::multiplies());
    case Function::divide: return right->low > 0 ? std::optional(corners(std::divides())) : std::nullopt;
    case Function::invert: return Span{INT64_MAX - left->high, INT64_MAX - left->low};
    default: return Span{std::max<Wide>({left->low, -left->high, 0}), std::max(left->high, -left->low)};
  }
}

std::optional<Span> unchecked_span_of(const Expression& part, Outlook outlook) {
  if (part.function == Function::column && outlook == Outlook::likely) return span_of_samples(part);
  if (part.function == Function::seq || part.function == Function::column) {
    return Span{0, outlook == Outlook::likely ? 99'999 : 1'000'000'000'000'000};
  }
  if (part.function >= Function::add && part.function <= Function::invert) return span_of_arithmetic(part, outlook);
  if (const auto branches = branches_of(part); !branches.empty()) {
    Span all{INT64_MAX, INT64_MIN};
    for (const Expression& branch : branches) {
      const auto one = span_of(branch, outlook);
      if (!one) return std::nullopt;
      all = {std::min(all.low, one->low), std::max(all.high, one->high)};
    }
    return all;
  }
  const auto first = part.arguments.empty() ? std::nullopt : span_of(part.arguments.front(), outlook);
  switch (part.function) {
    case Function::constant:
      return part.type == Type::integer ? std::optional(Span{part.integer, part.integer}) : std::nullopt;
    case Function::now:  // from 2017 to 2061, in which its seconds, hours and days gain no digit
      return outlook == Outlook::likely ? Span{1'500'000'000'000, 2'900'000'000'000} : Span{0, 1'000'000'000'000'000};
    case Function::less:
    case Function::equal: return Span{0, 1};
    case Function::crc32: return Span{0, UINT32_MAX};
    case Function::hash_code: return Span{INT32_MIN, INT32_MAX};
    case Function::md5: return Span{0, Wide{1} << 60};
    case Function::pad: return first;
    case Function::random: return first.transform([](Span count) { return Span{0, count.high - 1}; });
    case Function::zipf:
    case Function::hotset: return first.transform([](Span count) { return Span{1, count.high}; });
    case Function::uniform: {
      const auto last = span_of(part.arguments.back(), outlook);
      return first && last ? std::optional(Span{first->low, last->high}) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

// Of the whole number that arithmetic would take it for. Nothing if it may wrap.
std::optional<Span> span_of(const Expression& part, Outlook outlook) {
  const auto span = part.type == Type::real ? std::nullopt : unchecked_span_of(unwrapped(part), outlook);
  return span && span->low >= INT64_MIN && span->high <= INT64_MAX && span->low <= span->high ? span : std::nullopt;
}

std::optional<std::int64_t> fixed_number(const Expression& part) {
  const auto span = span_of(part, Outlook::possible);
  return span && span->low == span->high ? std::optional(static_cast<std::int64_t>(span->low)) : std::nullopt;
}

std::int64_t digits_of(Wide number, int base = 10) { return number < base ? 1 : 1 + digits_of(number / base, base); }

// Whether pad() or hex() has room for every value.
bool has_room(const Expression& call, int base) {
  const auto span = span_of(call.arguments[0], Outlook::likely);
  return span && span->low >= 0 && digits_of(span->high, base) <= fixed_number(call.arguments[1]).value_or(0);
}

std::optional<std::int64_t> width_of(const Expression& whole) {
  const Expression& part = unwrapped(whole);
  if (is_constant(part)) return std::ssize(text_of(part));
  if (part.type != Type::text) {
    const auto span = span_of(part, Outlook::likely);
    const bool fixed = span && span->low >= 0 && digits_of(span->low) == digits_of(span->high);
    return fixed ? std::optional(digits_of(span->low)) : std::nullopt;
  }
  if (const auto branches = branches_of(part); !branches.empty()) {
    const auto width = width_of(branches.front());
    const auto is_as_wide = [&](const Expression& branch) { return width_of(branch) == width; };
    return std::ranges::all_of(branches.subspan(1), is_as_wide) ? width : std::nullopt;
  }
  switch (part.function) {
    case Function::column: {
      const auto [shortest, longest] = std::ranges::minmax(samples_of(part), {}, &std::string_view::size);
      return shortest.size() == longest.size() ? std::optional(std::ssize(longest)) : std::nullopt;
    }
    case Function::uuid: return 36;
    case Function::md5: return 32;
    case Function::long_bytes: return 8;
    case Function::hex: return fixed_number(part.arguments[1]);
    case Function::date: return width_of(part.arguments[1]);
    case Function::reverse: return width_of(part.arguments[0]);
    case Function::pad:
      if (has_room(part, 10)) return fixed_number(part.arguments[1]);
      return width_of(part.arguments[0]).and_then([&](std::int64_t own) {
        return fixed_number(part.arguments[1]).transform([&](std::int64_t least) { return std::max(own, least); });
      });
    case Function::join: {
      std::int64_t sum = 0;
      for (const Expression& piece : part.arguments) {
        const auto width = width_of(piece);
        if (!width) return std::nullopt;
        sum += *width;
      }
      return sum;
    }
    default: return std::nullopt;
  }
}

// The least time for which a date stays the same, if its letters go from the year down without a gap.
std::optional<std::int64_t> step_of_date(std::string_view format) {
  constexpr std::string_view kLetters = "yMdHmsS";
  constexpr std::int64_t kDay = 86'400'000;
  constexpr std::array<std::int64_t, 7> kSteps{365 * kDay, 28 * kDay, kDay, 3'600'000, 60'000, 1000, 1};
  std::size_t next = 0;
  while (!format.empty()) {
    const std::string_view run = format.substr(0, format.find_first_not_of(format.front()));
    format.remove_prefix(run.size());
    if (!kLetters.contains(run.front())) continue;
    if (kLetters.find(run.front()) != next++ || run.size() < (run.front() == 'S' ? 3U : 2U)) return std::nullopt;
  }
  return next > 0 ? std::optional(kSteps[next - 1]) : std::nullopt;
}

std::optional<Trend> flipped(std::optional<Trend> trend) {
  if (trend) trend->descends = !trend->descends;
  return trend;
}

// Only a number that is as it came can be told how far apart its steps are.
std::optional<Trend> coarsened(std::optional<Trend> trend, const Expression& from, std::optional<std::int64_t> factor) {
  const bool is_scaled = unwrapped(from).function == Function::multiply;
  if (!trend || factor.value_or(0) < 1 || is_scaled || *factor > INT64_MAX / trend->step) return std::nullopt;
  return Trend{trend->descends, trend->step * *factor};
}

}  // namespace

std::optional<std::vector<Expression>> possible_values(const Expression& part, std::int64_t most) {
  std::vector<Expression> values;
  if (part.type == Type::integer) {
    const auto span = span_of(part, Outlook::possible);
    if (!span || span->high - span->low >= most) return std::nullopt;
    for (Wide value = span->low; value <= span->high; ++value) {
      values.push_back({.integer = static_cast<std::int64_t>(value)});
    }
  } else if (part.function == Function::hex) {
    const std::int64_t digits = fixed_number(part.arguments[1]).value_or(0);
    if (digits < 1 || digits > 4) return std::nullopt;
    for (std::int64_t value = 0; value < 1 << 4 * digits; ++value) {
      if (value == most) return std::nullopt;
      values.push_back({.type = Type::text, .text = fmt::format("{:0{}x}", value, digits)});
    }
  } else if (part.type == Type::text && std::ranges::all_of(branches_of(part), is_constant)) {
    for (const Expression& branch : branches_of(part)) {
      Expression value{.type = Type::text, .text = text_of(branch)};
      if (!std::ranges::contains(values, value.text, &Expression::text)) values.push_back(std::move(value));
    }
  }
  return values.empty() || std::ssize(values) > most ? std::nullopt : std::optional(std::move(values));
}

bool has_fixed_width(const Expression& part) { return width_of(part).has_value(); }

std::optional<Trend> numeric_trend_of(const Expression& whole, const Expression& number) {
  if (is_same(whole, number)) return Trend{};
  const Expression& part = unwrapped(whole);
  if (part.arguments.empty() || !span_of(part, Outlook::likely)) return std::nullopt;
  const Expression& left = part.arguments.front();
  const Expression& right = part.arguments.back();
  const Expression& varying = fixed_number(left) ? right : left;
  const auto constant = fixed_number(left).or_else([&] { return fixed_number(right); });
  switch (part.function) {
    case Function::invert: return flipped(numeric_trend_of(left, number));
    case Function::add: return constant ? numeric_trend_of(varying, number) : std::nullopt;
    case Function::multiply: return constant > 0 ? numeric_trend_of(varying, number) : std::nullopt;
    case Function::divide: return coarsened(numeric_trend_of(left, number), left, fixed_number(right));
    case Function::subtract:
      if (right.function == Function::remainder && is_same(right.arguments[0], left)) {  // now - now % 1h
        return coarsened(numeric_trend_of(left, number), left, fixed_number(right.arguments[1]));
      }
      if (!constant) return std::nullopt;
      return &varying == &left ? numeric_trend_of(left, number) : flipped(numeric_trend_of(right, number));
    default: return std::nullopt;
  }
}

std::optional<Trend> trend_of(const Expression& whole, const Expression& number) {
  const Expression& part = unwrapped(whole);
  if (!has_fixed_width(part)) return std::nullopt;
  if (part.type == Type::integer || is_same(part, number)) return numeric_trend_of(part, number);
  if (part.function == Function::column) {  // the file's times, as it spells them
    const bool is_now = part.data->time_column() == static_cast<std::size_t>(part.integer) &&
                        unwrapped(number).function == Function::now;
    return is_now && std::ranges::is_sorted(samples_of(part)) ? std::optional(Trend{}) : std::nullopt;
  }
  if (part.arguments.empty()) return std::nullopt;
  const Expression& value = part.arguments.front();
  const auto span = span_of(value, Outlook::likely);
  const auto trend = span && span->low >= 0 ? numeric_trend_of(value, number) : std::nullopt;
  switch (part.function) {
    case Function::pad:
    case Function::long_bytes: return trend;
    case Function::hex: return value.hash_digits == 0 && has_room(part, 16) ? trend : std::nullopt;
    case Function::date:
      if (!trend || trend->step > 1 || !is_constant(part.arguments[1])) return std::nullopt;
      return coarsened(trend, value, step_of_date(text_of(part.arguments[1])));
    default: return std::nullopt;
  }
}

}  // namespace regionlab
