#include "base/line_breaks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/bytes.h"
#include "base/strings.h"

namespace regionlab {

// {fmt} pads by width, so the padding tells what it was.
std::size_t display_width(std::string_view words) {
  if (std::ranges::all_of(words, [](char byte) { return is_ascii(byte); })) return words.size();
  const std::size_t room = 2 * words.size();
  return room - (fmt::formatted_size("{:<{}}", words, room) - words.size());
}

std::string padded(std::string_view words, std::size_t width) { return fmt::format("{:<{}}", words, width); }

std::string with_line_breaks(std::string_view lines, std::size_t width) {
  // What stays together: a Chinese character or a word, with the punctuation and spaces after it.
  static const RE2 kPiece(R"((?s)((?:（?\p{Han}|[^\s\p{Han}]+|.)[，。：；、）？！]* *))");
  std::string broken;
  std::size_t used = 0;
  for (std::string_view piece; RE2::Consume(&lines, kPiece, &piece);) {
    if (used > 0 && used + display_width(trim(piece)) > width) {
      broken.erase(broken.find_last_not_of(' ') + 1) += '\n';
      used = 0;
    }
    broken += piece;
    used = piece.contains('\n') ? 0 : used + display_width(piece);
  }
  return broken.append(lines);
}

std::string indented(std::string_view lines, std::size_t columns) {
  return fmt::to_string(fmt::join(split(lines, '\n'), "\n" + std::string(columns, ' ')));
}

}  // namespace regionlab
