#include "lab/data/text_file.h"

#include <re2/re2.h>

namespace regionlab {
namespace {

// Between two quotes on a line it may be part of a row key or a value.
std::string with_ordinary_spaces(std::string_view lines) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  static const RE2 kQuotedOrSpace("('[^'\n]*'|\"[^\"\n]*\"|\u00A0)", RE2::Latin1);
  if (!lines.contains(kNoBreakSpace)) return std::string(lines);
  std::string plain;
  for (std::string_view found; RE2::PartialMatch(lines, kQuotedOrSpace, &found);) {
    const auto start = static_cast<std::size_t>(found.data() - lines.data());
    plain.append(lines.substr(0, start)).append(found == kNoBreakSpace ? " " : found);
    lines.remove_prefix(start + found.size());
  }
  return plain.append(lines);
}

}  // namespace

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
  std::string lines(without_file_marks(contents));
  RE2::GlobalReplace(&lines, kLineEnd, "\n");
  return with_ordinary_spaces(lines);
}

}  // namespace regionlab
