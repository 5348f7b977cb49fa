// Comparators: what a filter holds a row key, a family, a qualifier or a value against.
#pragma once

#include <compare>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>

#include "base/bytes.h"
#include "base/text.h"
#include "engine/model/mutation.h"

namespace regionlab::store {

class Comparator {
 public:
  virtual ~Comparator() = default;

  // How `bytes` stand to the comparator's own value. One that only matches or not calls a mismatch less.
  virtual std::strong_ordering compare(BytesView bytes) const = 0;
};

using ComparatorPtr = std::shared_ptr<const Comparator>;

// Reads "bytes OP the comparator's value".
struct Comparison {
  std::optional<CompareOperator> op;  // nothing is HBase's NO_OP, which never holds
  ComparatorPtr comparator;

  bool holds(BytesView bytes) const;
};

enum class BitwiseOperator : std::uint8_t { bit_and, bit_or, bit_xor };

ComparatorPtr binary_comparator(Bytes value);
ComparatorPtr binary_prefix_comparator(Bytes prefix);
ComparatorPtr binary_component_comparator(Bytes component, std::int32_t offset);
ComparatorPtr long_comparator(std::int64_t value);
// Matches bytes of the same length for which the operation leaves any bit set.
ComparatorPtr bit_comparator(Bytes bits, BitwiseOperator op);
// Matches a missing value, which no stored cell has.
ComparatorPtr null_comparator();

// These two read the bytes as UTF-8 and search anywhere in them. A substring may differ in letter case.
std::expected<ComparatorPtr, Text> substring_comparator(const Bytes& substring);

// The flags of java.util.regex.Pattern that have an effect.
inline constexpr std::int32_t kRegexIgnoreCase = 2;
inline constexpr std::int32_t kRegexMultiline = 8;
inline constexpr std::int32_t kRegexDotAll = 32;  // HBase's default
std::expected<ComparatorPtr, Text> regex_comparator(const Bytes& pattern, std::optional<std::int32_t> flags);

}  // namespace regionlab::store
