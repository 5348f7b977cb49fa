#include "cli/layout.h"

#include <algorithm>

#include "platform/platform.h"

namespace regionlab::cli {
namespace {

// Longer lines are hard to read, however wide the terminal.
constexpr std::size_t kLongestLine = 120;

}  // namespace

std::string wrapped(std::string_view lines, std::size_t columns) {
  const std::size_t room = std::min(platform::terminal_columns(), kLongestLine);
  return indented(room > 2 * columns ? with_line_breaks(lines, room - columns) : lines, columns);
}

std::string heading(const Text& title, const Style& style) { return "\n" + style(Ink::bold, title) + "\n"; }

std::string paragraph(const Text& words, Ink ink, std::size_t indent, const Style& style) {
  return std::string(indent, ' ') + style.palette(ink, wrapped(words.in(style.language), indent)) + '\n';
}

std::string table_of(const std::vector<TableRow>& rows, const Palette& palette) {
  const auto width_of = [&](const TableCell& cell) { return display_width(palette(Ink::plain, cell.words)); };
  std::vector<std::size_t> widths;
  for (const TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column + 1 < row.size() || row[column].to_the_right)
        widths[column] = std::max(widths[column], width_of(row[column]));
    }
  }
  std::string table;
  for (const TableRow& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const TableCell& cell = row[column];
      const std::string padding(widths[column] - std::min(widths[column], width_of(cell)), ' ');
      const std::string words = cell.words.empty() ? "" : palette(cell.ink, cell.words);
      line.append(cell.gap, ' ').append(cell.to_the_right ? padding + words : words + padding);
    }
    table.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return table;
}

}  // namespace regionlab::cli
