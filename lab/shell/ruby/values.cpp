#include "lab/shell/ruby/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/calendar.h"
#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/ruby/big_integer.h"

namespace regionlab::shell {
namespace {

template <typename Kind>
Kind& expect(Heap& heap, const Value& value, Phrase wanted) {
  Kind* object = heap.find<Kind>(value);
  if (object == nullptr) wrong_type(heap, value, wanted);
  return *object;
}

std::vector<Value> items_of_range(Heap& heap, const Range& range) {
  std::vector<Value> items;
  if (const auto* first = heap.find<String>(range.first)) {
    const std::string& last = expect_string(heap, range.last).bytes;
    const bool counts_up = first->bytes.size() < last.size() && std::ranges::all_of(first->bytes + last, is_digit);
    if (first->bytes.empty() || (first->bytes > last && !counts_up)) return items;
    const bool by_code = first->bytes.size() == 1 && last.size() == 1;
    for (std::string word = first->bytes; word.size() <= last.size();) {
      if (word != last || !range.excludes_last) items.push_back(heap.make_string(word));
      if (word == last) break;
      word = by_code ? std::string{static_cast<char>(word[0] + 1)} : successor(word);
    }
    return items;
  }
  const std::int64_t first = expect_integer(heap, range.first);
  const std::int64_t last = expect_integer(heap, range.last);
  if (last < first) return items;
  const std::uint64_t span = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
  check_item_count(span);
  for (std::uint64_t i = 0; i < span; ++i) items.emplace_back(first + static_cast<std::int64_t>(i));
  if (!range.excludes_last) items.emplace_back(last);
  return items;
}

}  // namespace

std::string class_of(Heap& heap, const Value& value) {
  if (is_nil(value)) return "NilClass";
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "TrueClass" : "FalseClass";
  if (is_integer(heap, value)) return "Integer";
  if (std::holds_alternative<double>(value)) return "Float";
  if (heap.find<String>(value) != nullptr) return "String";
  if (heap.find<Symbol>(value) != nullptr) return "Symbol";
  if (heap.find<Array>(value) != nullptr) return "Array";
  if (heap.find<Hash>(value) != nullptr) return "Hash";
  if (heap.find<Range>(value) != nullptr) return "Range";
  if (heap.find<Moment>(value) != nullptr) return "Time";
  if (heap.find<Pattern>(value) != nullptr) return "Regexp";
  if (heap.find<Class>(value) != nullptr) return "Class";
  if (const auto* instance = heap.find<Instance>(value)) return instance->class_name;
  if (const auto* problem = heap.find<Problem>(value)) return problem->type;
  return "Proc";
}

std::string to_text(Heap& heap, const Value& value) {
  if (const auto* string = heap.find<String>(value)) return string->bytes;
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
  if (const auto* big = heap.find<BigInteger>(value)) return big->digits;
  if (is_nil(value)) return "";
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const double* real = std::get_if<double>(&value)) return format_real(*real);
  if (const auto* symbol = heap.find<Symbol>(value)) return symbol->name;
  if (const auto* moment = heap.find<Moment>(value)) return format_time(moment->millis, kRubyTimeFormat);
  if (const auto* pattern = heap.find<Pattern>(value)) return "/" + pattern->source() + "/";
  if (const auto* type = heap.find<Class>(value)) return type->name;
  if (const auto* instance = heap.find<Instance>(value)) return instance->text;
  if (const auto* problem = heap.find<Problem>(value)) return problem->message.en;
  return heap.find<Closure>(value) != nullptr ? "#<Proc>" : inspect(heap, value);
}

std::string format_real(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  std::string digits = fmt::format("{}", number);
  if (!digits.contains('.')) digits.insert(std::min(digits.find('e'), digits.size()), ".0");
  return digits;
}

bool equal(Heap& heap, const Value& left, const Value& right) { return std::is_eq(compare(heap, left, right)); }

std::partial_ordering order(Heap& heap, const Value& left, const Value& right) {
  const std::partial_ordering result = compare(heap, left, right);
  if (result == std::partial_ordering::unordered) {
    bad_argument(text("comparison of {} with {} failed.", "{} 和 {} 无法比较大小。", class_of(heap, left),
                      class_of(heap, right)));
  }
  return result;
}

std::optional<double> real_of(Heap& heap, const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return static_cast<double>(*integer);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  const auto* big = heap.find<BigInteger>(value);
  return big != nullptr ? parse_number(big->digits) : std::nullopt;
}

void wrong_type(Heap& heap, const Value& value, Phrase wanted) {
  const bool is_string = heap.find<String>(value) != nullptr;
  const std::string shown = is_string ? to_text(heap, value) : inspect(heap, value);
  fail("TypeError",
       text("expected {}, but got {} ({}).", "这里需要{}，得到的却是 {}（{}）。", wanted,
            is_string ? "'" + excerpt(shown) + "'" : excerpt(shown), class_of(heap, value)),
       shown);
}

Value whole_part(Heap& heap, const Value& value) {
  return is_integer(heap, value) ? value : expect_integer(heap, value);
}

std::int64_t expect_integer(Heap& heap, const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  const double* real = std::get_if<double>(&value);
  if (real == nullptr || !(std::abs(*real) < 0x1p63))
    wrong_type(heap, value, {"a whole number of at most 64 bits", " 64 位以内的整数"});
  return static_cast<std::int64_t>(*real);
}

double expect_real(Heap& heap, const Value& value) {
  if (!is_number(heap, value)) wrong_type(heap, value, {"a number", "数字"});
  return *real_of(heap, value);
}

String& expect_string(Heap& heap, const Value& value) { return expect<String>(heap, value, {"a string", "字符串"}); }
Array& expect_array(Heap& heap, const Value& value) { return expect<Array>(heap, value, {"an array", "数组"}); }
Hash& expect_hash(Heap& heap, const Value& value) {
  return expect<Hash>(heap, value, {"options as in {KEY => value}", " {KEY => value} 形式的选项"});
}

Value make_moment(Heap& heap, const CivilTime& time) {
  const auto millis = millis_of(time);
  if (!millis) bad_argument(text("there is no such date or time.", "没有这样的日期或时间。"));
  return heap.make(Moment{*millis});
}

std::vector<Value> items_of(Heap& heap, const Value& value) {
  if (const auto* array = heap.find<Array>(value)) {
    heap.spend(array->items.size() / 16);
    return array->items;
  }
  if (const auto* range = heap.find<Range>(value)) return items_of_range(heap, *range);
  return is_nil(value) ? std::vector<Value>{} : std::vector<Value>{value};
}

std::string successor(std::string word) {
  std::size_t leftmost = std::string::npos;
  for (std::size_t i = word.size(); i-- > 0;) {
    char& c = word[i];
    if (digit_value(c) >= 36) continue;
    const bool crosses_gap = leftmost != std::string::npos && leftmost != i + 1;
    if (crosses_gap && is_digit(c) != is_digit(word[leftmost])) break;
    leftmost = i;
    if (c != '9' && c != 'z' && c != 'Z') {
      ++c;
      return word;
    }
    c = c == '9' ? '0' : static_cast<char>(c - 25);
  }
  if (leftmost != std::string::npos) return word.insert(leftmost, 1, word[leftmost] == '0' ? '1' : word[leftmost]);
  for (std::size_t i = word.size(); i-- > 0;) {
    if (++word[i] != '\0') return word;
  }
  return word.empty() ? word : '\x01' + word;
}

Value* hash_find(Heap& heap, Hash& hash, const Value& key) { return hash.find(inspect(heap, key)); }

void hash_store(Heap& heap, Hash& hash, const Value& key, const Value& value) {
  std::string spelling = inspect(heap, key);
  if (Value* stored = hash.find(spelling)) {
    *stored = value;
    return;
  }
  check_item_count(hash.size() + 1);
  heap.note_growth(128 + spelling.size());
  // As in Ruby, a string key is copied, so that changing the original does not change the hash.
  const auto* string = heap.find<String>(key);
  hash.add(std::move(spelling), {string != nullptr ? heap.make(*string) : key, value});
}

}  // namespace regionlab::shell
