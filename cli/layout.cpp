#include "cli/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/strings.h"
#include "platform/platform.h"

namespace regionlab::cli {
namespace {

// Longer lines are hard to read, however wide the terminal.
constexpr std::size_t kLongestLine = 120;

std::string broken(std::string_view words, std::size_t width) {
  // What stays together: a Chinese character or a word, with the punctuation and spaces after it.
  static const RE2 kPiece(R"((?s)((?:（?\p{Han}|[^\s\p{Han}]+|.)[，。：；、）？！]* *))");
  std::string lines;
  std::size_t used = 0;
  for (std::string_view piece; RE2::Consume(&words, kPiece, &piece);) {
    if (used > 0 && used + display_width(trim(piece)) > width) {
      lines.erase(lines.find_last_not_of(' ') + 1) += '\n';
      used = 0;
    }
    lines += piece;
    used = piece.contains('\n') ? 0 : used + display_width(piece);
  }
  return lines.append(words);
}

}  // namespace

// {fmt} pads by width, so the padding tells what it was.
std::size_t display_width(std::string_view words) {
  const std::size_t room = 2 * words.size();
  return room - (fmt::formatted_size("{:<{}}", words, room) - words.size());
}

std::string indented(std::string_view lines, std::size_t columns) {
  return fmt::to_string(fmt::join(split(lines, '\n'), "\n" + std::string(columns, ' ')));
}

std::string wrapped(std::string_view lines, std::size_t columns) {
  const std::size_t room = std::min(platform::terminal_columns(), kLongestLine);
  return indented(room > 2 * columns ? broken(lines, room - columns) : lines, columns);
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
