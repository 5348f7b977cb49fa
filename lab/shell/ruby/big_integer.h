// Integers beyond 64 bits, which scripts meet in `2**63 - 1 - now` and in a digest's `to_i(16) % buckets`.
// OpenSSL does the arithmetic. A result that fits in 64 bits is an ordinary integer again.
#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "lab/shell/ruby/heap.h"

namespace regionlab::shell {

// Of either size, as are the arguments below.
bool is_integer(Heap& heap, const Value& value);

// `op` is one of + - * / %, and the last two round down, as Ruby's do.
Value big_arithmetic(Heap& heap, char op, const Value& left, const Value& right);
std::strong_ordering compare_integers(Heap& heap, const Value& left, const Value& right);

// Reads a sign and as many digits as there are; 0 if there are none.
Value integer_from_digits(Heap& heap, std::string_view digits, int base);
std::string integer_to_digits(Heap& heap, const Value& value, int base);

}  // namespace regionlab::shell
