#include "engine/store/filter/comparator.h"

#include <algorithm>
#include <utility>

namespace regionlab::store {
namespace {

// A comparator whose rule is a function of the bytes.
template <typename Rule>
ComparatorPtr comparator_of(Rule rule) {
  struct Ruled final : Comparator {
    explicit Ruled(Rule given) : rule(std::move(given)) {}
    std::strong_ordering compare(BytesView bytes) const override { return rule(bytes); }
    Rule rule;
  };
  return std::make_shared<Ruled>(std::move(rule));
}

int combine(BitwiseOperator op, char left, char right) {
  switch (op) {
    case BitwiseOperator::bit_and: return left & right;
    case BitwiseOperator::bit_or: return left | right;
    case BitwiseOperator::bit_xor: return left ^ right;
  }
  std::unreachable();
}

}  // namespace

bool Comparison::holds(BytesView bytes) const { return op && satisfies(comparator->compare(bytes), *op); }

ComparatorPtr binary_comparator(Bytes value) {
  return comparator_of([value = std::move(value)](BytesView bytes) { return bytes <=> value; });
}

ComparatorPtr binary_prefix_comparator(Bytes prefix) { return binary_component_comparator(std::move(prefix), 0); }

ComparatorPtr binary_component_comparator(Bytes component, std::int32_t offset) {
  return comparator_of([component = std::move(component), start = static_cast<std::size_t>(offset)](BytesView bytes) {
    return bytes.substr(std::min(start, bytes.size()), component.size()) <=> component;
  });
}

ComparatorPtr long_comparator(std::int64_t value) {
  return comparator_of([value](BytesView bytes) { return bytes_to_long(bytes) <=> value; });
}

ComparatorPtr bit_comparator(Bytes bits, BitwiseOperator op) {
  return comparator_of([bits = std::move(bits), op](BytesView bytes) {
    const auto cancel = [op](char left, char right) { return combine(op, left, right) == 0; };
    const bool matches = bytes.size() == bits.size() && !std::ranges::equal(bytes, bits, cancel);
    return matches ? std::strong_ordering::equal : std::strong_ordering::less;
  });
}

ComparatorPtr null_comparator() {
  return comparator_of([](BytesView) { return std::strong_ordering::less; });
}

}  // namespace regionlab::store
