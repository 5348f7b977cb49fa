// Integers and Floats. Floats use only the operations that every machine rounds alike, so there is no log or sin.
#include <algorithm>
#include <cmath>

#include "base/characters.h"
#include "lab/shell/ruby/big_integer.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

// Nothing for what is left to big_arithmetic: an overflow, or a divisor that is not positive.
std::optional<std::int64_t> small_arithmetic(char op, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  if (op == '+') return __builtin_add_overflow(left, right, &result) ? std::nullopt : std::optional(result);
  if (op == '-') return __builtin_sub_overflow(left, right, &result) ? std::nullopt : std::optional(result);
  if (op == '*') return __builtin_mul_overflow(left, right, &result) ? std::nullopt : std::optional(result);
  if (right <= 0) return std::nullopt;
  const bool rounded_up = left % right < 0;  // Ruby rounds a quotient down
  return op == '/' ? left / right - (rounded_up ? 1 : 0) : left % right + (rounded_up ? right : 0);
}

double real_arithmetic(char op, double left, double right) {
  switch (op) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    default: {
      const double remainder = std::fmod(left, right);
      return remainder != 0 && (remainder < 0) != (right < 0) ? remainder + right : remainder;
    }
  }
}

Value arithmetic(Heap& heap, char op, const Value& left, const Value& right) {
  const auto* a = std::get_if<std::int64_t>(&left);
  const auto* b = std::get_if<std::int64_t>(&right);
  if (const auto small = a != nullptr && b != nullptr ? small_arithmetic(op, *a, *b) : std::nullopt) return *small;
  if (is_integer(heap, left) && is_integer(heap, right)) return big_arithmetic(heap, op, left, right);
  return real_arithmetic(op, expect_real(heap, left), expect_real(heap, right));
}

Value power(Heap& heap, Value base, const Value& exponent) {
  const double given = expect_real(heap, exponent);
  if (given == 0.5) return std::sqrt(expect_real(heap, base));
  if (given != std::floor(given)) bad_argument(text("an exponent must be whole, or 0.5.", "指数必须是整数或 0.5。"));
  if (given < 0 || std::holds_alternative<double>(exponent)) base = expect_real(heap, base);
  Value result = std::int64_t{1};
  for (std::int64_t left = expect_integer(heap, exponent); left != 0; left /= 2) {
    if (left % 2 != 0) result = arithmetic(heap, '*', result, base);
    if (left / 2 != 0) base = arithmetic(heap, '*', base, base);
  }
  return given < 0 ? Value(1 / expect_real(heap, result)) : result;
}

Value shift(Call& call) {
  const Value factor = power(call.heap, std::int64_t{2}, count_value(call.count(0)));
  return arithmetic(call.heap, call.name == "<<" ? '*' : '/', call.self, factor);
}

Value bitwise(Call& call) {
  // Masking a big integer needs only its low bits.
  const bool masks = call.name == "&" && call.integer(0) >= 0 && call.heap.find<BigInteger>(call.self) != nullptr;
  const Value low =
      masks ? arithmetic(call.heap, '%', call.self, power(call.heap, std::int64_t{2}, std::int64_t{63})) : call.self;
  const std::int64_t left = expect_integer(call.heap, low);
  if (call.name == "~") return ~left;
  if (call.name == "&") return left & call.integer(0);
  return call.name == "|" ? left | call.integer(0) : left ^ call.integer(0);
}

Value round_off(Call& call) {
  const std::int64_t digits = std::clamp<std::int64_t>(call.integer_or(0, 0), -18, 15);
  if (is_integer(call.heap, call.self) && digits >= 0) return call.self;
  const double number = expect_real(call.heap, call.self);
  const double scale = expect_real(call.heap, power(call.heap, 10.0, std::abs(digits)));
  const double scaled = digits >= 0 ? number * scale : number / scale;
  double whole = std::round(scaled);
  if (call.name == "floor") whole = std::floor(scaled);
  if (call.name == "ceil") whole = std::ceil(scaled);
  if (digits > 0) return whole / scale;
  return expect_integer(call.heap, whole * scale);
}

Value to_digits(Call& call) {
  if (!call.has(0)) return call.heap.make_string(to_text(call.heap, call.self));
  const std::int64_t base = call.integer(0);
  if (base < 2 || base > 36) bad_argument(text("a base is from 2 to 36.", "进制必须在 2 到 36 之间。"));
  return call.heap.make_string(integer_to_digits(call.heap, whole_part(call.heap, call.self), static_cast<int>(base)));
}

Value to_character(Call& call) {
  const std::int64_t code = expect_integer(call.heap, call.self);
  if (code < 0 || code > 0x10FFFF) fail("RangeError", text("{} is out of char range.", "{} 不是字符的编码。", code));
  return call.heap.make_string(code < 256 ? std::string{static_cast<char>(code)}
                                          : encode_utf8(static_cast<char32_t>(code)));
}

constexpr NativeMethod kNumberMethods[] = {
    {"+ - * / %", 1, 1, [](Call& call) { return arithmetic(call.heap, call.name[0], call.self, call.arguments[0]); }},
    {"-@", 0, 0, [](Call& call) { return arithmetic(call.heap, '*', call.self, std::int64_t{-1}); }},
    {"** pow", 1, 1, [](Call& call) { return power(call.heap, call.self, call.arguments[0]); }},
    {"<< >>", 1, 1, shift},
    {"& | ^", 1, 1, bitwise},
    {"~", 0, 0, bitwise},
    {"round floor ceil", 0, 1, round_off},
    {"to_s", 0, 1, to_digits},
    {"to_f", 0, 0, [](Call& call) -> Value { return expect_real(call.heap, call.self); }},
    {"chr", 0, 0, to_character},
};

}  // namespace

std::span<const NativeMethod> number_methods() { return kNumberMethods; }

}  // namespace regionlab::shell
