// What can be done with any value: print it, compare it, and take it as the type that a method or command needs.
// Everything here throws ScriptError when the value does not suit.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar.h"
#include "lab/shell/ruby/heap.h"

namespace regionlab::shell {

std::string class_of(Heap& heap, const Value& value);

// Ruby's to_s and inspect.
std::string to_text(Heap& heap, const Value& value);
std::string inspect(Heap& heap, const Value& value);
std::string format_real(double number);

bool equal(Heap& heap, const Value& left, const Value& right);
std::partial_ordering compare(Heap& heap, const Value& left, const Value& right);
// The same, for values that must have an order.
std::partial_ordering order(Heap& heap, const Value& left, const Value& right);

inline bool is_number(Heap& heap, const Value& value) {
  return std::holds_alternative<std::int64_t>(value) || std::holds_alternative<double>(value) ||
         heap.find<BigInteger>(value) != nullptr;
}
// Nothing for what is no number.
std::optional<double> real_of(Heap& heap, const Value& value);

[[noreturn]] void wrong_type(Heap& heap, const Value& value, Phrase wanted);
// These two cut off a Float's fraction; the first keeps an integer of any size.
Value whole_part(Heap& heap, const Value& value);
std::int64_t expect_integer(Heap& heap, const Value& value);
double expect_real(Heap& heap, const Value& value);
String& expect_string(Heap& heap, const Value& value);
Array& expect_array(Heap& heap, const Value& value);
Hash& expect_hash(Heap& heap, const Value& value);
Value make_moment(Heap& heap, const CivilTime& time);

// What `*value` spreads: the items of an array or range, nothing for nil, or else the value itself.
std::vector<Value> items_of(Heap& heap, const Value& value);
std::vector<Value> flatten(Heap& heap, const std::vector<Value>& items, std::int64_t levels = -1);

// "az" is followed by "ba".
std::string successor(std::string word);

Value* hash_find(Heap& heap, Hash& hash, const Value& key);
void hash_store(Heap& heap, Hash& hash, const Value& key, const Value& value);

}  // namespace regionlab::shell
