#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.h"
#include "base/typed_text.h"
#include "platform/platform.h"

namespace regionlab {

std::string detail::format(std::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

Text did_you_mean(std::string_view word, std::span<const std::string> candidates) {
  const std::string ascii(trim(with_ascii_forms(word)));
  const auto meant = near_miss(word, candidates).or_else([&] { return near_miss(ascii, candidates); });
  if (!meant) return {};
  const Text question = text(" Did you mean '{}'?", "是不是想写 '{}'？", *meant);
  // Else the two could look the same.
  if (*meant == ascii) return question + note_on_lookalike(word);
  return to_lower(*meant) == to_lower(word) ? question + Text{" Letter case counts.", "注意大小写。"} : question;
}

Text suggest(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t kMostListed = 30;
  Text meant = did_you_mean(word, candidates);
  if (!meant.empty() || candidates.empty()) return meant;
  const auto listed = candidates.first(std::min(candidates.size(), kMostListed));
  const std::string list = fmt::format("{}{}", fmt::join(listed, ", "), listed.size() < candidates.size() ? ", …" : "");
  return note_on_lookalike(word) + text(" Choose from: {}.", "可选：{}。", list);
}

Language language_of_locale() {
  std::string locale;
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (locale.empty()) locale = platform::environment_variable(variable);
  }
  if (locale.empty()) locale = platform::preferred_language();
  return locale.starts_with("zh") ? Language::zh : Language::en;
}

}  // namespace regionlab
