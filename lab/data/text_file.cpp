#include "lab/data/text_file.h"

#include <re2/re2.h>

namespace regionlab {

bool is_utf8_text(std::string_view bytes) {
  static const RE2 kCharacters(R"([^\x00]*)");
  return RE2::FullMatch(bytes, kCharacters);
}

std::string_view without_file_marks(std::string_view contents) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  constexpr char kEndOfFileMark = '\x1A';
  while (contents.starts_with(kByteOrderMark)) contents.remove_prefix(kByteOrderMark.size());
  const std::size_t last = contents.find_last_not_of("\r\n");
  return last != std::string_view::npos && contents[last] == kEndOfFileMark ? contents.substr(0, last) : contents;
}

std::string as_plain_lines(std::string_view contents) {
  static const RE2 kLineEnd("\r\n?", RE2::Latin1);
  static const RE2 kNoBreakSpace("\u00A0", RE2::Latin1);
  std::string lines(without_file_marks(contents));
  RE2::GlobalReplace(&lines, kLineEnd, "\n");
  RE2::GlobalReplace(&lines, kNoBreakSpace, " ");
  return lines;
}

}  // namespace regionlab
