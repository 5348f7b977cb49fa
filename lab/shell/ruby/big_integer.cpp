#include "lab/shell/ruby/big_integer.h"

#include <openssl/bn.h>

#include <algorithm>
#include <charconv>

#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/ruby/limits.h"

namespace regionlab::shell {
namespace {

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Number zero() { return {BN_new(), BN_free}; }

void check_size(const Number& number) {
  if (BN_num_bits(number.get()) <= kMaxIntegerBits) return;
  fail("RangeError", text("the result does not fit in {} bits, as this shell's integers must.",
                          "结果超出了这个 shell 的整数上限（{} 位）。", kMaxIntegerBits));
}

Number load(Heap& heap, const Value& value) {
  const auto* big = heap.find<BigInteger>(value);
  const std::string digits = big != nullptr ? big->digits : std::to_string(std::get<std::int64_t>(value));
  heap.spend(digits.size());
  BIGNUM* number = nullptr;
  BN_dec2bn(&number, digits.c_str());
  return {number, BN_free};
}

Value store(Heap& heap, const Number& number) {
  check_size(number);
  char* written = BN_bn2dec(number.get());
  std::string digits = written;
  OPENSSL_free(written);
  const auto small = parse_integer(digits);
  return small ? *small : heap.make(BigInteger{std::move(digits)});
}

}  // namespace

bool is_integer(Heap& heap, const Value& value) {
  return std::holds_alternative<std::int64_t>(value) || heap.find<BigInteger>(value) != nullptr;
}

Value big_arithmetic(Heap& heap, char op, const Value& left, const Value& right) {
  const Number a = load(heap, left);
  const Number b = load(heap, right);
  const Number result = zero();
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> scratch(BN_CTX_new(), BN_CTX_free);
  if (op == '+') BN_add(result.get(), a.get(), b.get());
  if (op == '-') BN_sub(result.get(), a.get(), b.get());
  if (op == '*') BN_mul(result.get(), a.get(), b.get(), scratch.get());
  if (op != '/' && op != '%') return store(heap, result);

  if (BN_is_zero(b.get()) != 0) fail("ZeroDivisionError", text("divided by 0", "除数为 0"));
  const Number remainder = zero();
  BN_div(result.get(), remainder.get(), a.get(), b.get(), scratch.get());
  if (BN_is_zero(remainder.get()) == 0 && BN_is_negative(a.get()) != BN_is_negative(b.get())) {
    BN_sub_word(result.get(), 1);
    BN_add(remainder.get(), remainder.get(), b.get());
  }
  return store(heap, op == '/' ? result : remainder);
}

std::strong_ordering compare_integers(Heap& heap, const Value& left, const Value& right) {
  return BN_cmp(load(heap, left).get(), load(heap, right).get()) <=> 0;
}

Value integer_from_digits(Heap& heap, std::string_view digits, int base) {
  std::int64_t small = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), small, base).ec != std::errc::result_out_of_range)
    return small;
  const bool negative = digits.starts_with('-');
  const Number number = zero();
  for (const char digit : digits.substr(negative ? 1 : 0)) {
    if (digit_value(digit) >= base) break;
    BN_mul_word(number.get(), static_cast<BN_ULONG>(base));
    BN_add_word(number.get(), static_cast<BN_ULONG>(digit_value(digit)));
    check_size(number);
  }
  BN_set_negative(number.get(), negative ? 1 : 0);
  return store(heap, number);
}

std::string integer_to_digits(Heap& heap, const Value& value, int base) {
  if (const auto* small = std::get_if<std::int64_t>(&value)) {
    char digits[66];
    return {digits, std::to_chars(digits, std::end(digits), *small, base).ptr};
  }
  const Number number = load(heap, value);
  const bool negative = BN_is_negative(number.get()) != 0;
  std::string digits;
  while (BN_is_zero(number.get()) == 0) {
    digits += "0123456789abcdefghijklmnopqrstuvwxyz"[BN_div_word(number.get(), static_cast<BN_ULONG>(base))];
  }
  if (negative) digits += '-';
  std::ranges::reverse(digits);
  return digits;
}

}  // namespace regionlab::shell
