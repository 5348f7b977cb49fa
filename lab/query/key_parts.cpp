#include "lab/query/key_parts.h"

#include <algorithm>

#include "base/errors.h"

namespace regionlab {
namespace {

using Function = Expression::Function;

constexpr std::int64_t kMostInlinedParts = 20'000;

class Inliner {
 public:
  explicit Inliner(const std::vector<Expression>& fields) : fields_(fields) {}

  // A draw's number is its field's, and its place among that field's draws.
  Expression expand(const Expression& part, std::int64_t& draws) {
    if (++parts_ > kMostInlinedParts) {
      throw InputError({"The fields use each other too often for a query to be planned. Make them simpler.",
                        "字段之间的相互引用太多，无法为查询制定计划，请简化。"});
    }
    if (part.function == Function::field) {
      std::int64_t own_draws = (part.integer + 1) * kMostInlinedParts;
      return expand(fields_[static_cast<std::size_t>(part.integer)], own_draws);
    }
    Expression whole = part;
    if (is_draw(part)) whole.integer = draws++;
    for (Expression& argument : whole.arguments) argument = expand(argument, draws);
    return whole;
  }

 private:
  const std::vector<Expression>& fields_;
  std::int64_t parts_ = 0;
};

}  // namespace

Expression inline_fields(const Expression& expression, const std::vector<Expression>& fields) {
  std::int64_t draws = 0;
  return Inliner(fields).expand(expression, draws);
}

bool is_draw(const Expression& part) { return part.function >= Function::uniform && part.function <= Function::uuid; }

const Expression& unwrapped(const Expression& part) {
  const bool wraps = part.function == Function::join && part.arguments.size() == 1;
  return wraps && part.arguments[0].hash_digits == 0 ? unwrapped(part.arguments[0]) : part;
}

bool is_same(const Expression& left, const Expression& right) {
  const Expression& one = unwrapped(left);
  const Expression& other = unwrapped(right);
  return one.function == other.function && one.type == other.type && one.integer == other.integer &&
         one.real == other.real && one.text == other.text &&
         std::ranges::equal(one.arguments, other.arguments, is_same);
}

bool reveals(const Expression& part, const Expression& inner) {
  if (is_same(part, inner)) return true;
  const auto reveals_it = [&](const Expression& argument) { return reveals(argument, inner); };
  switch (part.function) {
    case Function::join: return std::ranges::any_of(part.arguments, reveals_it);
    case Function::add:
    case Function::subtract:
      return std::ranges::any_of(part.arguments, is_constant) && std::ranges::any_of(part.arguments, reveals_it);
    case Function::reverse:
    case Function::pad:
    case Function::invert:
    case Function::long_bytes: return reveals_it(part.arguments[0]);
    default: return false;
  }
}

bool is_constant(const Expression& part) {
  return part.function == Function::constant ||
         (!is_draw(part) && !part.arguments.empty() && std::ranges::all_of(part.arguments, is_constant));
}

}  // namespace regionlab
