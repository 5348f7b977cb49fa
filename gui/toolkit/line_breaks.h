// Where a line of English or Chinese text may end.
#pragma once

#include <string_view>

namespace regionlab::gui {

// Whether a line may end before `text[at]`: at a space or beside a Chinese character, but never between a number and
// its unit, after an opening mark or before a closing one. `at` lies inside the text.
bool may_break_before(std::string_view text, std::size_t at);

// How much of the text to keep on a line that holds `fitting` bytes of it, which is some but not all. A word that is
// longer than the line breaks after a sign such as "_" if it has one.
std::size_t end_of_line(std::string_view text, std::size_t fitting);

}  // namespace regionlab::gui
