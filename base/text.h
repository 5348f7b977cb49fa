// Everything that users read exists in English and in Simplified Chinese. The two are written side by side, so that
// neither can be forgotten, and the language is picked only when the text is shown.
#pragma once

#include <fmt/base.h>

#include <span>
#include <string>
#include <string_view>

namespace regionlab {

enum class Language { en, zh };

// Fixed wording, for constant tables.
struct Phrase {
  std::string_view en, zh;

  constexpr std::string_view in(Language language) const { return language == Language::zh ? zh : en; }
};

struct Text {
  std::string en, zh;

  // Names, data and HBase's own output read the same in both languages.
  static Text verbatim(std::string_view both) { return {std::string(both), std::string(both)}; }
  static Text of(Phrase phrase) { return {std::string(phrase.en), std::string(phrase.zh)}; }

  const std::string& in(Language language) const { return language == Language::zh ? zh : en; }
  bool empty() const { return en.empty(); }
  Text operator+(const Text& more) const { return {en + more.en, zh + more.zh}; }
  bool operator==(const Text&) const = default;
};

namespace detail {
std::string format(std::string_view pattern, fmt::format_args arguments);

template <typename Value>
const Value& localized(const Value& value, Language) {
  return value;
}
inline const std::string& localized(const Text& value, Language language) { return value.in(language); }
inline const std::string_view& localized(const Phrase& value, Language language) {
  return language == Language::zh ? value.zh : value.en;
}
}  // namespace detail

// Formats both languages with {} or {0}. An argument may itself be a Text or a Phrase.
template <typename... Arguments>
Text text(std::string_view en, std::string_view zh, const Arguments&... arguments) {
  return {detail::format(en, fmt::make_format_args(detail::localized(arguments, Language::en)...)),
          detail::format(zh, fmt::make_format_args(detail::localized(arguments, Language::zh)...))};
}

// " Did you mean 'x'?", or nothing if no candidate is close.
Text did_you_mean(std::string_view word, std::span<const std::string> candidates);
// The same, or else " Choose from: x, y." with the first few candidates.
Text suggest(std::string_view word, std::span<const std::string> candidates);

// The language of LC_ALL, LC_MESSAGES or LANG.
Language language_of_locale();

}  // namespace regionlab
