// Cuts Ruby into tokens, on demand, so that reading one statement never looks at the rest of a script.
// A string with #{...} becomes its pieces, with the tokens of each expression between interpolation marks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace regionlab::shell {

enum class TokenKind : std::uint8_t {
  end,
  newline,
  integer,
  real,
  string,
  interpolation_open,
  interpolation_close,
  pattern,  // its text is the flags; the pieces of a string follow
  symbol,
  identifier,
  constant,
  global,  // $name or @name
  keyword,
  punctuation,
};

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;
  std::size_t offset = 0;
  bool space_before = false;
  bool space_after = false;

  // Whether it is this keyword or punctuation.
  bool is(std::string_view spelling) const {
    return (kind == TokenKind::keyword || kind == TokenKind::punctuation) && text == spelling;
  }
};

enum class Quotes : std::uint8_t {
  strict,  // a straight quote is closed only by the same, as in Ruby
  mixed,   // or by a curly one
};

class Lexer {
 public:
  Lexer(std::string_view text, Quotes quotes) : text_(text), quotes_(quotes) {}

  // Both throw SyntaxError.
  const Token& peek(std::size_t ahead = 0);
  Token next();

  // Where the first string that ran past the end of its line began: the likely cause of a later error.
  std::optional<std::size_t> first_multiline_string() const { return first_multiline_string_; }

 private:
  enum class Escapes : std::uint8_t { single_quoted, double_quoted, pattern };

  std::string_view rest() const { return text_.substr(at_); }
  char ahead(std::size_t count = 0) const { return at_ + count < text_.size() ? text_[at_ + count] : '\0'; }
  void add(TokenKind kind, std::string text, std::size_t offset);
  bool expects_value() const;

  void read_token();
  void skip_blanks();
  bool starts_remark() const;
  bool next_line_continues_call() const;
  std::string read_name();
  void read_word();
  void read_number();
  bool read_symbol();
  void read_punctuation();

  // In lexer_strings.cpp.
  void read_quoted();
  bool read_percent_literal();
  bool read_pattern();
  void read_pieces(std::size_t start, char closer, std::optional<std::size_t> closes_at, Escapes escapes);
  void read_interpolation();
  std::string read_escape(char closer, Escapes escapes);
  std::uint32_t read_digits(int base, int most);

  std::string_view text_;
  Quotes quotes_;
  std::size_t at_ = 0;
  std::deque<Token> tokens_;
  Token last_{.kind = TokenKind::newline};  // its text is kept only for is()
  bool space_before_ = false;
  int interpolation_depth_ = 0;
  std::optional<std::size_t> first_multiline_string_;
};

}  // namespace regionlab::shell
