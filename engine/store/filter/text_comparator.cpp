// The comparators that read bytes as text. RE2 stands in for java.util.regex: it matches in linear time, and so has no
// backreferences, lookaround or possessive quantifiers.
#include <re2/re2.h>

#include <algorithm>
#include <string>
#include <utility>

#include "engine/store/filter/comparator.h"

namespace regionlab::store {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

// The first UTF-8 character of `bytes`, or as much as there is of one.
struct Character {
  std::size_t length = 1;
  bool whole = true;
};

Character first_character(BytesView bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4) return {.whole = is_ascii(bytes[0])};
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
  int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  for (std::size_t at = 1; at < length; ++at, least = 0x80, most = 0xBF) {
    const int next = at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    if (next < least || next > most) return {at, false};
  }
  return {length, true};
}

// As Java decodes: each broken character becomes U+FFFD, which a dot then matches.
std::string decoded(BytesView bytes) {
  std::string result;
  while (!bytes.empty()) {
    const Character character = first_character(bytes);
    result += character.whole ? bytes.substr(0, character.length) : kReplacementCharacter;
    bytes.remove_prefix(character.length);
  }
  return result;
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

std::string from_java_syntax(std::string_view pattern) {
  std::string result;
  bool in_brackets = false;
  for (std::size_t at = 0; at < pattern.size();) {
    if (pattern[at] == '\\') {
      at += translate_escape(pattern.substr(at), in_brackets, result);
      continue;
    }
    const char next = pattern[at++];
    if (next == '[' || next == ']') in_brackets = next == '[';
    // Java's $ also matches before a final line break.
    if (next == '$' && !in_brackets) result += R"((?:\r?\n\z)?)";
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
                                                            : RE2::PartialMatch(decoded(bytes), regex_);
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
  return std::unexpected(
      text("The regular expression is not valid ({}). Backreferences, lookaround and possessive quantifiers are not "
           "supported.",
           "正则表达式无效（{}）。不支持反向引用、环视和占有量词。", to_string_binary(comparator->error())));
}

}  // namespace

std::expected<ComparatorPtr, Text> substring_comparator(const Bytes& substring) {
  return text_comparator(RE2::QuoteMeta(decoded(substring)), kRegexIgnoreCase);
}

std::expected<ComparatorPtr, Text> regex_comparator(const Bytes& pattern, std::optional<std::int32_t> flags) {
  return text_comparator(from_java_syntax(decoded(pattern)), flags.value_or(kRegexDotAll));
}

}  // namespace regionlab::store
