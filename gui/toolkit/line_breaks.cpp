#include "gui/toolkit/line_breaks.h"

#include <algorithm>

#include "base/characters.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kUnits[] = {"s", "ms", "µs", "B", "KB", "MB", "GB"};
constexpr std::string_view kOpeningMarks[] = {"（", "“", "《", "(", "["};
constexpr std::string_view kClosingMarks[] = {"，", "。", "、", "：", "；", "？", "！", "）", "”", "》",
                                              "…",  ",",  ".",  ":",  ";",  ")",  "]",  "'",  "_"};
constexpr std::size_t kWideBytes = 3;

// Such as the one in "667 ms".
bool is_space_before_unit(std::string_view text, std::size_t at) {
  if (text[at] != ' ' || at == 0 || text[at - 1] < '0' || text[at - 1] > '9') return false;
  const std::string_view rest = text.substr(at + 1);
  return std::ranges::contains(kUnits, rest.substr(0, rest.find_first_of(" ,.:;)")));
}

// Chinese characters and their punctuation lie from U+3000 on.
bool starts_wide_character(char byte) { return static_cast<unsigned char>(byte) >= 0xE3; }

}  // namespace

bool may_break_before(std::string_view text, std::size_t at) {
  if (continues_character(text[at]) || is_space_before_unit(text, at) || is_space_before_unit(text, at - 1))
    return false;
  if (text[at - 1] == ' ' || text[at] == ' ') return true;
  if (!starts_wide_character(text[at]) && (at < kWideBytes || !starts_wide_character(text[at - kWideBytes])))
    return false;
  return std::ranges::none_of(kOpeningMarks, [&](auto mark) { return text.substr(0, at).ends_with(mark); }) &&
         std::ranges::none_of(kClosingMarks, [&](auto mark) { return text.substr(at).starts_with(mark); });
}

std::size_t end_of_line(std::string_view text, std::size_t fitting) {
  for (std::size_t end = fitting; end > 0; --end) {
    if (may_break_before(text, end)) return end;
  }
  const std::size_t sign = text.substr(0, fitting).find_last_of("_:,./-");
  return sign != std::string_view::npos && sign >= fitting / 3 ? sign + 1 : fitting;
}

}  // namespace regionlab::gui
