#include "lab/data/csv_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/bytes.h"
#include "base/characters.h"
#include "base/errors.h"
#include "base/strings.h"
#include "lab/data/csv_layout.h"
#include "lab/data/csv_scanner.h"
#include "lab/data/encoding.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxColumns = 16'384;  // as in a spreadsheet
constexpr std::size_t kMostReasons = 3;
constexpr std::size_t kMostNamesListed = 20;

constexpr Phrase kIfNoHeader{
    " If that line is a record, say so: --no-header for `regionlab keys`, `header: false` under `data`, or "
    "HEADER => false for import_csv.",
    "如果那一行其实是记录，请指明：`regionlab keys` 用 --no-header，`data` 下写 `header: false`，import_csv 用 "
    "HEADER => false。"};

bool is_part_of_name(std::string_view character) {
  if (character.size() == 1) return is_word_character(character[0]) && character != "_";
  const char32_t code = code_point_of(character);
  const auto within = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  // The spaces and punctuation of Latin-1, of typography, of Chinese, and their full-width forms.
  return !within(0x80, 0xBF) && !within(0x2000, 0x206F) && !within(0x3000, 0x3011) && !within(0xFEFF, 0xFF0F) &&
         !within(0xFF1A, 0xFF1F);
}

std::string without_underscores(std::string name) {
  std::erase(name, '_');
  return name;
}

// At least half of them, not counting one, since the row key's column is not named.
bool names_most_of(const CsvRow& row, const std::vector<std::string>& columns) {
  std::size_t named = 0;
  for (std::size_t column = 0; column < std::min(row.size(), columns.size()); ++column) {
    const std::string name = without_underscores(field_name(row[column]));
    named += !name.empty() && name == without_underscores(field_name(columns[column])) ? 1 : 0;
  }
  return named > 0 && named * 2 + 1 >= columns.size();
}

}  // namespace

char parse_separator(std::string_view written) {
  static const std::map<std::string, char> kNamed{{"tab", '\t'}, {"\\t", '\t'}, {"comma", ','}, {"semicolon", ';'},
                                                  {"bar", '|'},  {"pipe", '|'}, {"space", ' '}};
  if (const auto named = kNamed.find(to_lower(written)); named != kNamed.end()) return named->second;
  const Bytes bytes = to_bytes_binary(written);
  if (bytes.size() == 1 && is_ascii(bytes[0]) && !std::string_view("\"\r\n").contains(bytes[0])) return bytes[0];
  throw InputError(text("'{}' cannot be a separator. Give one ASCII character, such as ';', or the word tab.",
                        "'{}' 不能用作分隔符。请给出一个半角字符（如 ';'），制表符写作 tab。",
                        shell::excerpt(written)));
}

std::string field_name(std::string_view heading) {
  std::string name;
  for (const std::string_view character : characters(heading)) {
    if (is_part_of_name(character)) {
      name += to_lower(character);
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return !name.empty() && is_digit(name[0]) ? '_' + name : name;
}

void BadLines::add(Text reason) {
  ++count;
  if (reasons.size() < kMostReasons) reasons.push_back(std::move(reason));
}

CsvTable::CsvTable(std::string_view bytes, std::string file, const CsvOptions& options) : file_(std::move(file)) {
  const std::string utf8 = to_utf8(bytes, options.encoding, file_);
  const CsvLayout layout = find_layout(utf8, options.separator);
  CsvScanner scanner(layout.body, layout.separator);
  CsvRow row;
  CsvScanner below_header = scanner;
  bool has_row = below_header.next(row);
  for (std::size_t above = 0; above < layout.rows_above_header; ++above) has_row = below_header.next(row);
  if (has_row && options.has_header.value_or(options.columns.empty() || names_most_of(row, options.columns))) {
    scanner = below_header;
    header_line_ = row.line();
    if (const auto fault = fault_of(row, kMaxColumns)) throw InputError(*fault);
    for (std::size_t column = 0, end = row.filled_size(); column < end; ++column) headings_.emplace_back(row[column]);
  }
  seems_to_have_header_ = header_line_ == 0 && layout.has_words_above_figures;
  name_columns(options.columns.empty() ? headings_.size() : options.columns.size());

  const std::size_t most_values = names_.empty() ? kMaxColumns : names_.size();
  std::size_t widest = names_.size();
  values_.reserve(layout.body.size());
  while (scanner.next(row)) {
    if (auto fault = fault_of(row, most_values)) {
      if (!options.skips_bad_lines) throw InputError(*fault);
      bad_lines_.add(*std::move(fault));
    } else if (!repeats_header(row)) {
      add(row, most_values);
      widest = std::max(widest, row.filled_size());
    }
  }
  name_columns(widest);
  if (rows() > 0 || bad_lines_.count > 0) return;
  throw InputError(header_line_ == 0
                       ? text("{}: the file is empty.", "{}：文件是空的。", file_)
                       : at_line(header_line_, {"there are no rows below this header.", "这行表头下面没有任何数据。"}));
}

void CsvTable::name_columns(std::size_t count) {
  headings_.resize(count);
  names_.clear();
  std::map<std::string, int> uses;
  for (const std::string& heading : headings_) {
    std::string name = field_name(heading);
    if (name.empty()) name = fmt::format("column{}", names_.size() + 1);
    for (int nth = ++uses[name]; nth > 1; nth = ++uses[name]) name += fmt::format("_{}", nth);
    names_.push_back(std::move(name));
  }
}

// Files that were joined end to end bring their headers along.
bool CsvTable::repeats_header(const CsvRow& row) const {
  const auto is_heading = [&](std::size_t column) { return row[column] == headings_[column]; };
  return headings_.size() > 1 && row.size() >= headings_.size() &&
         std::ranges::all_of(std::views::iota(std::size_t{0}, headings_.size()), is_heading);
}

std::optional<Text> CsvTable::fault_of(const CsvRow& row, std::size_t most_values) const {
  if (row.flaw()) return at_line(row.line(), in_column(row.size() - 1, Text::of(*row.flaw())));
  if (row.filled_size() > most_values) {
    return at_line(row.line(),
                   text("it has {} values, for {} columns. A value that holds the separator needs quotes.",
                        "这一行有 {} 个值，但只有 {} 列。含有分隔符的值必须加引号。", row.filled_size(), most_values));
  }
  if (row.size() > 1 || names_.size() <= 1) return std::nullopt;
  return at_line(row.line(), text("'{}' has no separator, but there are {} columns. Mend or delete the line.",
                                  "'{}' 中没有分隔符，而文件有 {} 列。请修正或删除这一行。", shell::excerpt(row[0]),
                                  names_.size()));
}

void CsvTable::add(const CsvRow& row, std::size_t most_values) {
  for (std::size_t column = 0; column < std::min(row.size(), most_values); ++column) {
    values_ += row[column];
    starts_.push_back(static_cast<std::uint32_t>(values_.size()));
  }
  rows_.back().line = static_cast<std::uint32_t>(row.line());
  rows_.push_back({.first_value = static_cast<std::uint32_t>(starts_.size() - 1)});
}

std::string_view CsvTable::value(std::size_t row, std::size_t column) const {
  if (column >= width(row)) return {};
  const std::size_t index = rows_[row].first_value + column;
  return {values_.data() + starts_[index], values_.data() + starts_[index + 1]};
}

std::optional<std::size_t> CsvTable::find_column(std::string_view name) const {
  const std::string wanted = field_name(name);
  auto found = std::ranges::find(names_, wanted);
  if (found == names_.end()) found = std::ranges::find(names_, without_underscores(wanted), without_underscores);
  return found == names_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - names_.begin()));
}

std::size_t CsvTable::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  throw InputError(no_such_column(name));
}

Text CsvTable::no_such_column(std::string_view name) const {
  const std::string listed =
      fmt::format("{:.400}{}", fmt::to_string(fmt::join(names_ | std::views::take(kMostNamesListed), ", ")),
                  names_.size() > kMostNamesListed ? ", …" : "");
  const Text known =
      header_line_ == 0
          ? text(" It has no header, so its columns are: {}.", "它没有表头，各列依次叫作：{}。", listed)
          : text(" Its header, on line {}, gives: {}.", "它的表头在第 {} 行，各列为：{}。", header_line_, listed);
  const bool may_lack_header =
      header_line_ != 0 &&
      (name.starts_with("column") ||
       std::ranges::any_of(headings(), [](const std::string& heading) { return parse_number(heading).has_value(); }));
  const Text advice = may_lack_header ? Text::of(kIfNoHeader) : did_you_mean(name, names_);
  return text("'{}' has no column '{}'.", "'{}' 中没有名为 '{}' 的列。", file_, shell::excerpt(name)) + known + advice;
}

Text CsvTable::blame(std::size_t row, std::size_t column, const Text& why) const {
  return blame(row, in_column(column, why));
}

Text CsvTable::at_line(std::size_t line, const Text& why) const {
  return text("{}:{}: {}", "{}:{}：{}", file_, line, why);
}

Text CsvTable::in_column(std::size_t column, const Text& why) const {
  if (column >= headings_.size() || headings_[column].empty()) {
    return text("column {}: {}", "第 {} 列：{}", column + 1, why);
  }
  return text("column {} ({}): {}", "第 {} 列（{}）：{}", column + 1, shell::excerpt(headings_[column]), why);
}

}  // namespace regionlab
