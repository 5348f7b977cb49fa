#include "lab/data/csv_layout.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <tuple>
#include <vector>

#include "base/bytes.h"
#include "base/strings.h"
#include "lab/data/csv_scanner.h"
#include "lab/data/dates.h"
#include "lab/data/text_file.h"

namespace regionlab {
namespace {

// The rarer a character is in ordinary text, the earlier it stands, for the first wins a tie.
constexpr std::string_view kSeparators = "\t;,|";
constexpr std::size_t kSampledRows = 200;
constexpr std::size_t kSampledBytes = 4 << 20;

struct Reading {
  std::size_t header = 0;
  std::size_t fitting_rows = 0;  // none: the separator does not divide this file
  std::size_t columns = 0;
  bool has_words_above_figures = false;
};

std::vector<CsvRow> sample_of(std::string_view text, char separator) {
  std::vector<CsvRow> rows;
  CsvScanner scanner(text.substr(0, kSampledBytes), separator);
  for (CsvRow row; rows.size() < kSampledRows && scanner.next(row);) rows.push_back(row);
  return rows;
}

std::size_t count_values(const CsvRow& row, bool (*counts)(std::string_view)) {
  const auto columns = std::views::iota(std::size_t{0}, row.size());
  return static_cast<std::size_t>(std::ranges::count_if(columns, [&](std::size_t at) { return counts(row[at]); }));
}

bool has_figures(const CsvRow& row) {
  return count_values(row, [](std::string_view value) { return parse_number(value) || is_time(value); }) > 0;
}

// A title that happens to be as wide as the table: a row of words follows it, and then one with figures.
bool is_wide_title(std::span<const CsvRow> rows) {
  return rows.size() >= 3 && rows[1].filled_size() >= rows[0].filled_size() && !has_figures(rows[1]) &&
         has_figures(rows[2]) && (has_figures(rows[0]) || rows[1].line() > rows[0].line() + 1);
}

// The first row that is about as full as the table is wide. A spreadsheet pads a title with separators, but not values.
std::size_t find_header(std::span<const CsvRow> rows) {
  std::vector<std::size_t> widths;
  for (const CsvRow& row : rows.subspan(rows.size() / 2)) widths.push_back(row.filled_size());
  std::ranges::sort(widths);
  const std::size_t width = widths[widths.size() / 2];
  const auto is_full = [](const CsvRow& row, std::size_t least) {
    const std::size_t filled = count_values(row, [](std::string_view value) { return !value.empty(); });
    return row.filled_size() >= least && filled * 2 >= least + (least > 2 ? 1 : 0);
  };
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!is_full(rows[index], width) || is_wide_title(rows.subspan(index))) continue;
    // If the rows are wider than their header, that is their fault, and the first of them must not pass for it.
    const bool follows_words = index > 0 && has_figures(rows[index]) && !has_figures(rows[index - 1]) &&
                               is_full(rows[index - 1], std::max<std::size_t>(2, (width + 1) / 2));
    return follows_words ? index - 1 : index;
  }
  return 0;
}

Reading read_with(std::string_view text, char separator) {
  const std::vector<CsvRow> rows = sample_of(text, separator);
  if (rows.empty()) return {};
  Reading reading{.header = find_header(rows)};
  reading.columns = rows[reading.header].filled_size();
  const auto table = std::span(rows).subspan(reading.header);
  if (reading.columns < 2 || (table.size() == 1 && reading.header > 0)) return {};
  reading.has_words_above_figures = table.size() > 1 && !has_figures(table[0]) && has_figures(table[1]);
  const auto fits = [&](const CsvRow& row) {
    return !row.flaw() && row.size() > 1 && row.filled_size() <= reading.columns;
  };
  reading.fitting_rows = static_cast<std::size_t>(std::ranges::count_if(table, fits));
  return reading;
}

// Excel's first line, such as sep=; and perhaps in quotes.
std::optional<char> take_declared_separator(CsvLayout& layout) {
  const std::string_view line = layout.body.substr(0, layout.body.find_first_of("\r\n"));
  const std::string_view words = line.substr(line.starts_with('"') ? 1 : 0);
  if (words.size() < 5 || to_lower(words.substr(0, 4)) != "sep=" || !is_ascii(words[4])) return std::nullopt;
  layout.body.remove_prefix(line.size());  // the line's end stays, so lines keep their numbers
  return words[4];
}

}  // namespace

CsvLayout find_layout(std::string_view text, std::optional<char> separator) {
  CsvLayout layout{.body = without_file_marks(text)};
  if (const auto declared = take_declared_separator(layout); !separator) separator = declared;
  if (separator) layout.separator = *separator;

  Reading best;
  for (const char candidate : separator ? std::string_view(&*separator, 1) : kSeparators) {
    const Reading reading = read_with(layout.body, candidate);
    if (std::tie(reading.fitting_rows, reading.columns) <= std::tie(best.fitting_rows, best.columns)) continue;
    best = reading;
    layout.separator = candidate;
  }
  layout.rows_above_header = best.header;
  layout.has_words_above_figures = best.has_words_above_figures;
  return layout;
}

}  // namespace regionlab
