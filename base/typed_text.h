// What input methods, word processors and habits put in the place of plain ASCII.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab {

struct Lookalike {
  std::string_view typed;
  std::string_view meant;  // empty for a character without width
};

// If `rest` starts with a full-width form, an odd space, a curly quote or a typographer's sign.
std::optional<Lookalike> lookalike_at(std::string_view rest);

// Each lookalike becomes what it means, but what stands between quotes is left as it is.
std::string with_ascii_forms(std::string_view typed);
// The same, unless that would change one of these names within it, such as 金额（元）.
std::string with_ascii_forms(std::string_view typed, std::span<const std::string> names);

// Names the first lookalike, which nobody would spot in a message. Empty if there is none.
Text note_on_lookalike(std::string_view typed);

// "1,000,000" and "1_000_000" become "1000000". A comma that could be a decimal one, as in "1,5", stays.
std::string without_digit_groups(std::string_view number);

}  // namespace regionlab
