// Headings, paragraphs and tables for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/line_breaks.h"
#include "cli/terminal.h"

namespace regionlab::cli {

// Indents all lines but the first, and on a terminal also breaks those that would not fit. A log keeps them whole, for
// grep.
std::string wrapped(std::string_view lines, std::size_t columns);

std::string heading(const Text& title, const Style& style);
std::string paragraph(const Text& words, Ink ink, std::size_t indent, const Style& style);

struct TableCell {
  std::string words;
  Ink ink = Ink::plain;
  bool to_the_right = false;
  std::size_t gap = 2;  // before it
};
using TableRow = std::vector<TableCell>;

// Whole lines. A row's last cell does not widen its column, unless it stands to the right.
std::string table_of(const std::vector<TableRow>& rows, const Palette& palette);

}  // namespace regionlab::cli
