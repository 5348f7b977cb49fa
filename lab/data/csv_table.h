// A CSV or TSV file, read as people and spreadsheets save it. Every value stays the text that it was, so 007 keeps its
// zeros. docs/reference/data-files.md lists what is accepted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "base/units.h"

namespace regionlab {

class CsvRow;

inline constexpr std::int64_t kMaxDataFileSize = 512 * kMegabyte;

struct CsvOptions {
  std::string encoding;           // empty: UTF-8
  std::optional<char> separator;  // nothing: the file shows it
  // If not said, a file has one, unless `columns` are given and its first row does not name them. Without a header the
  // columns are called column1, column2 and so on.
  std::optional<bool> has_header;
  std::vector<std::string> columns;  // if the caller knows them
  bool skips_bad_lines = false;      // or else the first is an error
};

// One character, or a name such as "tab" or "\t". Throws InputError.
char parse_separator(std::string_view written);

// What an expression calls a column: "Order ID" is order_id, and "下单 时间" is 下单_时间.
std::string field_name(std::string_view heading);

// Lines that were left out, and why the first few were.
struct BadLines {
  std::int64_t count = 0;
  std::vector<Text> reasons;

  void add(Text reason);
};

class CsvTable {
 public:
  // Throws InputError. `file` is only a name for messages.
  CsvTable(std::string_view bytes, std::string file, const CsvOptions& options = {});

  const std::string& file() const { return file_; }
  std::size_t header_line() const { return header_line_; }  // 0: it has none
  // It was read without one, but a row of words stands above figures.
  bool seems_to_have_header() const { return seems_to_have_header_; }
  const std::vector<std::string>& headings() const { return headings_; }
  const std::vector<std::string>& names() const { return names_; }  // as fields, and no two alike
  // Letter case, spaces and underscores do not count.
  std::optional<std::size_t> find_column(std::string_view name) const;
  // The same, or an InputError that says which columns there are.
  std::size_t column(std::string_view name) const;
  Text no_such_column(std::string_view name) const;

  std::size_t rows() const { return rows_.size() - 1; }
  std::size_t bytes() const { return values_.size(); }
  // A row may end early. The values that it lacks read as empty.
  std::size_t width(std::size_t row) const { return rows_[row + 1].first_value - rows_[row].first_value; }
  std::string_view value(std::size_t row, std::size_t column) const;
  const BadLines& bad_lines() const { return bad_lines_; }

  // `why`, after the file, the line and perhaps the column.
  Text blame(std::size_t row, const Text& why) const { return at_line(rows_[row].line, why); }
  Text blame(std::size_t row, std::size_t column, const Text& why) const;

 private:
  struct Row {
    std::uint32_t first_value = 0;
    std::uint32_t line = 0;
  };

  void name_columns(std::size_t count);
  bool repeats_header(const CsvRow& row) const;
  std::optional<Text> fault_of(const CsvRow& row, std::size_t most_values) const;
  void add(const CsvRow& row, std::size_t most_values);
  Text at_line(std::size_t line, const Text& why) const;
  Text in_column(std::size_t column, const Text& why) const;

  std::string file_;
  std::size_t header_line_ = 0;
  bool seems_to_have_header_ = false;
  std::vector<std::string> headings_;
  std::vector<std::string> names_;
  std::string values_;                    // end to end
  std::vector<std::uint32_t> starts_{0};  // of each value, and of the one that would follow
  std::vector<Row> rows_{{}};             // likewise
  BadLines bad_lines_;
};

}  // namespace regionlab
