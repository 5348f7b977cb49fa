// Fits the arguments of a Java constructor or setter to the parameters of the C++ function that stands for it.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/store/filter/compound_filters.h"
#include "engine/store/filter/filter_objects.h"
#include "engine/store/filter/row_filters.h"

namespace regionlab::store {

// Each in the order of our own enumeration.
inline const std::vector<std::string> kCompareOperators{
    "LESS", "LESS_OR_EQUAL", "EQUAL", "NOT_EQUAL", "GREATER_OR_EQUAL", "GREATER", "NO_OP"};
inline const std::vector<std::string> kListOperators{"MUST_PASS_ALL", "MUST_PASS_ONE"};
inline const std::vector<std::string> kBitwiseOperators{"AND", "OR", "XOR"};

// Takes arguments from the front of a list, each as the type that a C++ parameter has. A failed read takes nothing.
class ArgumentReader {
 public:
  explicit ArgumentReader(std::span<const JavaValue> arguments) : rest_(arguments) {}

  // Whether the arguments fill the parameters, with none left over.
  bool read_all(auto&... parameters) { return (read(parameters) && ...) && rest_.empty(); }

 private:
  template <typename Plain>
  bool read(Plain& parameter) {
    const Plain* argument = rest_.empty() ? nullptr : std::get_if<Plain>(&rest_.front().value);
    if (argument == nullptr) return false;
    parameter = *argument;
    rest_ = rest_.subspan(1);
    return true;
  }

  bool read_nil() {
    std::monostate nil;
    return read(nil);
  }

  // Reads a value that `convert` accepts.
  template <typename Given>
  bool read_if(auto convert) {
    ArgumentReader ahead = *this;
    Given given{};
    if (!ahead.read(given) || !convert(given)) return false;
    *this = ahead;
    return true;
  }

  template <typename Enum>
  bool read_constant(Enum& parameter, const std::vector<std::string>& names) {
    return read_if<JavaConstant>([&](const JavaConstant& constant) {
      const auto found = std::ranges::find(names, constant.name);
      parameter = static_cast<Enum>(found - names.begin());
      return found != names.end();
    });
  }

  bool read_fields(auto&... fields) {
    return read_if<JavaValue::List>(
        [&](const JavaValue::List& list) { return ArgumentReader(list).read_all(fields...); });
  }

  bool read(Bytes& parameter) { return read_nil() || read<Bytes>(parameter); }
  bool read(ListOperator& op) { return read_constant(op, kListOperators); }
  bool read(BitwiseOperator& op) { return read_constant(op, kBitwiseOperators); }
  bool read(FuzzyKey& fuzzy) { return read_fields(fuzzy.key, fuzzy.mask); }
  bool read(RowRange& range) {
    return read_fields(range.start.row, range.start.inclusive, range.stop.row, range.stop.inclusive);
  }

  // Every int parameter is a count, an offset or a set of flags.
  bool read(std::int32_t& parameter) {
    return read_if<std::int64_t>([&](std::int64_t number) {
      parameter = static_cast<std::int32_t>(number);
      return number >= 0 && number <= std::numeric_limits<std::int32_t>::max();
    });
  }

  bool read(double& parameter) {
    return read<double>(parameter) || read_if<std::int64_t>([&](std::int64_t number) {
             parameter = static_cast<double>(number);
             return true;
           });
  }

  // An operator and a comparator, for which plain bytes may stand.
  bool read(Comparison& comparison) {
    ArgumentReader ahead = *this;
    CompareOperator op{};
    if (!ahead.read_constant(op, kCompareOperators)) return false;
    if (op <= CompareOperator::greater) comparison.op = op;
    if (Bytes value; ahead.read(value)) {
      comparison.comparator = binary_comparator(std::move(value));
    } else if (!ahead.read(comparison.comparator)) {
      return false;
    }
    *this = ahead;
    return true;
  }

  template <typename Value>
  bool read(std::optional<Value>& parameter) {
    if (Value value{}; read(value)) parameter = std::move(value);
    return true;
  }

  // One list, or its items one by one.
  template <typename Item>
  bool read(std::vector<Item>& items) {
    const auto read_items = [&](ArgumentReader& from) {
      items.clear();
      for (Item item{}; from.read(item); item = {}) items.push_back(std::move(item));
    };
    const bool was_list = read_if<JavaValue::List>([&](const JavaValue::List& list) {
      ArgumentReader inner(list);
      read_items(inner);
      return inner.rest_.empty();
    });
    if (!was_list) read_items(*this);
    return true;
  }

  bool read(JavaValue::List& list) { return read<JavaValue::List>(list); }

  std::span<const JavaValue> rest_;
};

}  // namespace regionlab::store
