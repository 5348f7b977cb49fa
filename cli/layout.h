// Text in columns. Widths are those on a terminal, where a Chinese character takes two.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/terminal.h"

namespace regionlab::cli {

std::size_t display_width(std::string_view words);

// Puts spaces before each line but the first.
std::string indented(std::string_view lines, std::size_t columns);
// The same, and on a terminal also breaks lines that would not fit. A log keeps them whole, for grep.
std::string wrapped(std::string_view lines, std::size_t columns);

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
