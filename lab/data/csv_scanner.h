// Cuts CSV text into rows of values, by RFC 4180 and with any separator. Lines may end in CRLF, LF or CR. Spaces around
// a value are dropped unless they are inside its quotes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace regionlab {

class CsvRow {
 public:
  std::size_t line() const { return line_; }  // where it starts
  std::size_t size() const { return ends_.size(); }
  // Up to the last value that is not empty.
  std::size_t filled_size() const;
  std::string_view operator[](std::size_t column) const;
  // Why it was not read past its last value, such as a quote that is never closed.
  const std::optional<Phrase>& flaw() const { return flaw_; }

 private:
  friend class CsvScanner;

  std::size_t line_ = 0;
  std::string values_;  // end to end
  std::vector<std::size_t> ends_;
  std::optional<Phrase> flaw_;
};

class CsvScanner {
 public:
  CsvScanner(std::string_view text, char separator) : text_(text), separator_(separator) {}

  // Passes over rows without any value. False at the end. After a flaw it goes on with the next line.
  bool next(CsvRow& row);

 private:
  void read_row(CsvRow& row);
  void read_value(CsvRow& row);
  std::optional<Phrase> read_quoted(std::string& out);
  void skip_spaces();
  bool take_line_end();
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }
  bool at_line_end() const { return peek() == '\n' || peek() == '\r'; }
  bool at_value_end() const { return peek() == separator_ || at_line_end(); }

  std::string_view text_;
  char separator_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

}  // namespace regionlab
