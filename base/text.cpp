#include "base/text.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/strings.h"

namespace regionlab {

std::string detail::format(std::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

Text did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const auto meant = near_miss(word, candidates);
  return meant ? text(" Did you mean '{}'?", "是不是想写 '{}'？", *meant) : Text{};
}

Language language_of_locale() {
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* locale = std::getenv(variable);
    if (locale != nullptr && *locale != '\0') {
      return std::string_view(locale).starts_with("zh") ? Language::zh : Language::en;
    }
  }
  return Language::en;
}

}  // namespace regionlab
