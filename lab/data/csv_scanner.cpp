#include "lab/data/csv_scanner.h"

namespace regionlab {
namespace {

constexpr Phrase kUnclosedQuote{"its quote is never closed. A quote inside a quoted value is written twice.",
                                "引号没有闭合。带引号的值里，引号本身要连写两个。"};
constexpr Phrase kTextAfterQuote{
    "its quote is not closed where the value ends. A quote inside a quoted value is written twice.",
    "引号没有在值的末尾闭合。带引号的值里，引号本身要连写两个。"};
constexpr Phrase kEndlessRow{"the line has far too many values.", "这一行的值太多了。"};
constexpr std::size_t kMostValues = 100'000;

bool is_space(char c) { return c == ' ' || c == '\t'; }

}  // namespace

std::size_t CsvRow::filled_size() const {
  std::size_t count = size();
  while (count > 0 && (*this)[count - 1].empty()) --count;
  return count;
}

std::string_view CsvRow::operator[](std::size_t column) const {
  const std::size_t start = column == 0 ? 0 : ends_[column - 1];
  return std::string_view(values_).substr(start, ends_[column] - start);
}

bool CsvScanner::next(CsvRow& row) {
  while (at_ < text_.size()) {
    read_row(row);
    if (!row.values_.empty() || row.flaw_) return true;
  }
  return false;
}

void CsvScanner::read_row(CsvRow& row) {
  row.line_ = line_;
  row.values_.clear();
  row.ends_.clear();
  row.flaw_.reset();
  for (;; ++at_) {
    read_value(row);
    row.ends_.push_back(row.values_.size());
    if (row.size() > kMostValues) row.flaw_ = kEndlessRow;
    if (row.flaw_ || peek() != separator_) break;
  }
  while (!take_line_end()) ++at_;
}

void CsvScanner::read_value(CsvRow& row) {
  skip_spaces();
  const std::size_t start = at_;
  // ="007" is how exporters keep Excel from dropping the zeros.
  if (peek() == '"' || (peek() == '=' && peek(1) == '"')) {
    const std::size_t line = line_;
    const std::size_t length = row.values_.size();
    at_ = text_.find('"', at_) + 1;
    const std::optional<Phrase> flaw = read_quoted(row.values_);
    if (!flaw) return;
    at_ = start;
    line_ = line;
    row.values_.resize(length);
    // Many programs that write tabs know nothing of quoting, so there the quote was only a character.
    if (separator_ != '\t') row.flaw_ = flaw;
  }
  while (!at_value_end()) ++at_;
  std::size_t end = at_;
  while (end > start && is_space(text_[end - 1])) --end;
  row.values_.append(text_.data() + start, end - start);
}

std::optional<Phrase> CsvScanner::read_quoted(std::string& out) {
  while (at_ < text_.size()) {
    if (take_line_end()) {
      out += '\n';
    } else if (peek() != '"' || peek(1) == '"') {
      out += peek();
      at_ += peek() == '"' ? 2 : 1;
    } else {
      ++at_;
      skip_spaces();
      return at_value_end() ? std::nullopt : std::optional(kTextAfterQuote);
    }
  }
  return kUnclosedQuote;
}

void CsvScanner::skip_spaces() {
  while (is_space(peek()) && peek() != separator_) ++at_;
}

bool CsvScanner::take_line_end() {
  if (!at_line_end()) return false;
  if (at_ < text_.size()) at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
  ++line_;
  return true;
}

}  // namespace regionlab
