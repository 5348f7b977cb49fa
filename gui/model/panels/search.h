// The one way in which the window's search fields match.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace regionlab::gui {

// Whether each of the words occurs in the text, in any letter case.
inline bool has_each_word(std::string_view text, std::string_view words) {
  const std::string lower = to_lower(text);
  return std::ranges::all_of(split(words, ' '), [&](std::string_view word) { return lower.contains(to_lower(word)); });
}

}  // namespace regionlab::gui
