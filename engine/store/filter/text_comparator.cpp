// The comparators that read bytes as text. RE2 stands in for java.util.regex: it matches in linear time, and so has no
// backreferences, lookaround, possessive quantifiers or nested classes.
#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <utility>

#include "engine/store/filter/comparator.h"

namespace regionlab::store {
namespace {

// Java's $ and \Z also match before a final line break.
constexpr std::string_view kFinalLineBreak = R"((?:\r?\n\z)?)";

Text invalid_pattern(std::string_view cause) {
  return text(
      "The regular expression is not valid ({}). Backreferences, lookaround, possessive quantifiers and nested classes "
      "are not supported.",
      "正则表达式无效（{}）。不支持反向引用、环视、占有量词和嵌套的字符类。", cause);
}

// Java's classes that RE2 spells differently, as they are written between brackets.
constexpr std::pair<std::string_view, std::string_view> kJavaClasses[] = {
    {R"(\p{Lower})", "[:lower:]"}, {R"(\p{Upper})", "[:upper:]"},   {R"(\p{Alpha})", "[:alpha:]"},
    {R"(\p{Digit})", "[:digit:]"}, {R"(\p{Alnum})", "[:alnum:]"},   {R"(\p{Punct})", "[:punct:]"},
    {R"(\p{Graph})", "[:graph:]"}, {R"(\p{Print})", "[:print:]"},   {R"(\p{Blank})", "[:blank:]"},
    {R"(\p{Cntrl})", "[:cntrl:]"}, {R"(\p{XDigit})", "[:xdigit:]"}, {R"(\p{Space})", "[:space:]"},
    {R"(\p{ASCII})", "[:ascii:]"}, {R"(\p{IsHan})", R"(\p{Han})"},
};

// Appends the escape at the start of `rest` in RE2's spelling, and returns its length in Java's.
std::size_t translate_escape(std::string_view rest, bool in_brackets, std::string& result) {
  for (const auto& [java, re2] : kJavaClasses) {
    if (!rest.starts_with(java)) continue;
    result += in_brackets ? std::string(re2) : "[" + std::string(re2) + "]";
    return java.size();
  }
  if (rest.starts_with(R"(\Z)")) {
    result.append(kFinalLineBreak).append(R"(\z)");
    return 2;
  }
  if (rest.starts_with(R"(\u)")) {
    result += R"(\x{)" + std::string(rest.substr(2, 4)) + "}";
    return 6;
  }
  // Java lets a backslash stand before any character that is not an ASCII letter or digit.
  if (rest.size() > 1 && !is_ascii(rest[1])) return 1;
  const std::size_t length = rest.starts_with(R"(\Q)") ? std::min(rest.find(R"(\E)"), rest.size()) : 2;
  result += rest.substr(0, length);
  return length;
}

// Nothing for [a[b]] or [a&&b], which RE2 would accept and read differently.
std::optional<std::string> from_java_syntax(std::string_view pattern) {
  std::string result;
  bool in_brackets = false;
  for (std::size_t at = 0; at < pattern.size();) {
    if (pattern[at] == '\\') {
      at += translate_escape(pattern.substr(at), in_brackets, result);
      continue;
    }
    if (in_brackets && (pattern[at] == '[' || pattern.substr(at).starts_with("&&"))) return {};
    const char next = pattern[at++];
    if (next == '[' || next == ']') in_brackets = next == '[';
    if (next == '$' && !in_brackets) result += kFinalLineBreak;
    result += next;
  }
  return result;
}

class TextComparator final : public Comparator {
 public:
  TextComparator(const std::string& pattern, const RE2::Options& options) : regex_(pattern, options) {}

  const std::string& error() const { return regex_.error(); }

  std::strong_ordering compare(BytesView bytes) const override {
    const bool found = std::ranges::all_of(bytes, is_ascii) ? RE2::PartialMatch(bytes, regex_)
                                                            : RE2::PartialMatch(to_valid_utf8(bytes), regex_);
    return found ? std::strong_ordering::equal : std::strong_ordering::less;
  }

 private:
  RE2 regex_;
};

std::expected<ComparatorPtr, Text> text_comparator(const std::string& pattern, std::int32_t flags) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive((flags & kRegexIgnoreCase) == 0);
  options.set_dot_nl((flags & kRegexDotAll) != 0);
  auto comparator =
      std::make_shared<TextComparator>((flags & kRegexMultiline) != 0 ? "(?m)" + pattern : pattern, options);
  if (comparator->error().empty()) return comparator;
  // RE2 names the cause, and after a colon repeats the pattern.
  return std::unexpected(invalid_pattern(comparator->error().substr(0, comparator->error().find(':'))));
}

}  // namespace

std::expected<ComparatorPtr, Text> substring_comparator(const Bytes& substring) {
  return text_comparator(RE2::QuoteMeta(to_valid_utf8(substring)), kRegexIgnoreCase);
}

std::expected<ComparatorPtr, Text> regex_comparator(const Bytes& pattern, std::optional<std::int32_t> flags) {
  const auto translated = from_java_syntax(to_valid_utf8(pattern));
  if (!translated) return std::unexpected(invalid_pattern("[ or && between brackets"));
  return text_comparator(*translated, flags.value_or(kRegexDotAll));
}

}  // namespace regionlab::store
