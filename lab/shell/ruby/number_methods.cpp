// Integers and Floats. An Integer has 64 bits, like HBase's timestamps and counters; where Ruby's would grow beyond
// that, it is an error. Floats use only operations that every machine rounds alike.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "lab/shell/ruby/characters.h"
#include "lab/shell/ruby/methods.h"

namespace regionlab::shell {
namespace {

__extension__ using Wide = __int128;

std::int64_t narrow(Wide number) {
  if (number != static_cast<std::int64_t>(number)) {
    fail("RangeError", text("the result does not fit in 64 bits, as this shell's integers must.",
                            "结果超出了 64 位，而这个 shell 的整数只有 64 位。"));
  }
  return static_cast<std::int64_t>(number);
}

// Ruby rounds a quotient down, so a remainder has the divisor's sign.
Wide floor_divide(Wide dividend, Wide divisor) {
  if (divisor == 0) fail("ZeroDivisionError", text("divided by 0", "除数为 0"));
  return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

std::int64_t integer_arithmetic(char op, Wide left, Wide right) {
  switch (op) {
    case '+': return narrow(left + right);
    case '-': return narrow(left - right);
    case '*': return narrow(left * right);
    case '/': return narrow(floor_divide(left, right));
    default: return narrow(left - floor_divide(left, right) * right);
  }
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
  if (a != nullptr && b != nullptr) return integer_arithmetic(op, *a, *b);
  return real_arithmetic(op, *real_of(left), expect_real(heap, right));
}

Value power(Heap& heap, Value base, const Value& exponent) {
  const double given = expect_real(heap, exponent);
  if (given == 0.5) return std::sqrt(*real_of(base));
  if (given != std::floor(given)) bad_argument(text("an exponent must be whole, or 0.5.", "指数必须是整数或 0.5。"));
  if (given < 0 || std::holds_alternative<double>(exponent)) base = *real_of(base);
  Value result = std::int64_t{1};
  for (std::int64_t left = expect_integer(heap, exponent); left != 0; left /= 2) {
    if (left % 2 != 0) result = arithmetic(heap, '*', result, base);
    if (left / 2 != 0) base = arithmetic(heap, '*', base, base);
  }
  return given < 0 ? Value(1 / *real_of(result)) : result;
}

Value shift(Call& call) {
  const Wide number = expect_integer(call.heap, call.self);
  const std::int64_t places = std::clamp<std::int64_t>(call.integer(0), -64, 64) * (call.name == "<<" ? 1 : -1);
  return narrow(places >= 0 ? number << places : number >> -places);
}

Value bitwise(Call& call) {
  const std::int64_t left = expect_integer(call.heap, call.self);
  if (call.name == "~") return ~left;
  if (call.name == "&") return left & call.integer(0);
  return call.name == "|" ? left | call.integer(0) : left ^ call.integer(0);
}

Value round_off(Call& call) {
  const std::int64_t digits = std::clamp<std::int64_t>(call.integer_or(0, 0), -18, 15);
  if (std::holds_alternative<std::int64_t>(call.self) && digits >= 0) return call.self;
  const double scale = *real_of(power(call.heap, 10.0, std::abs(digits)));
  const double scaled = digits >= 0 ? *real_of(call.self) * scale : *real_of(call.self) / scale;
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
  char digits[66];
  const std::int64_t number = expect_integer(call.heap, call.self);
  return call.heap.make_string({digits, std::to_chars(digits, std::end(digits), number, static_cast<int>(base)).ptr});
}

Value to_character(Call& call) {
  const std::int64_t code = expect_integer(call.heap, call.self);
  if (code < 0 || code > 0x10FFFF) fail("RangeError", text("{} is out of char range.", "{} 不是字符的编码。", code));
  return call.heap.make_string(code < 256 ? std::string{static_cast<char>(code)}
                                          : encode_utf8(static_cast<char32_t>(code)));
}

constexpr NativeMethod kMethods[] = {
    {"+ - * / %", 1, 1, [](Call& call) { return arithmetic(call.heap, call.name[0], call.self, call.arguments[0]); }},
    {"-@", 0, 0, [](Call& call) { return arithmetic(call.heap, '*', call.self, std::int64_t{-1}); }},
    {"** pow", 1, 1, [](Call& call) { return power(call.heap, call.self, call.arguments[0]); }},
    {"<< >>", 1, 1, shift},
    {"& | ^", 1, 1, bitwise},
    {"~", 0, 0, bitwise},
    {"round floor ceil", 0, 1, round_off},
    {"to_s", 0, 1, to_digits},
    {"to_f", 0, 0, [](Call& call) -> Value { return *real_of(call.self); }},
    {"chr", 0, 0, to_character},
};

}  // namespace

std::span<const NativeMethod> number_methods() { return kMethods; }

}  // namespace regionlab::shell
