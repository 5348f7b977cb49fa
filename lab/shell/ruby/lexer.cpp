#include "lab/shell/ruby/lexer.h"

#include <algorithm>

#include "base/characters.h"
#include "lab/data/text_file.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/pasted_text.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

constexpr std::string_view kKeywords[] = {"and",   "begin",  "break",  "case",  "class",  "def",    "do",   "else",
                                          "elsif", "end",    "ensure", "false", "for",    "if",     "in",   "module",
                                          "next",  "nil",    "not",    "or",    "rescue", "return", "self", "then",
                                          "true",  "unless", "until",  "when",  "while",  "yield"};

// Longer ones first.
constexpr std::string_view kOperators[] = {"**=", "<=>", "===", "...", "<<=", ">>=", "||=", "&&=", "=>", "==", "=~",
                                           "!=",  "!~",  "<=",  ">=",  "<<",  ">>",  "&&",  "||",  "**", "+=", "-=",
                                           "*=",  "/=",  "%=",  "|=",  "&=",  "^=",  "..",  "::",  "->", "+",  "-",
                                           "*",   "/",   "%",   "=",   "<",   ">",   "!",   "&",   "|",  "^",  "~",
                                           "?",   ":",   ",",   ".",   ";",   "(",   ")",   "[",   "]",  "{",  "}"};

std::optional<Lookalike> operator_at(std::string_view rest) {
  for (const std::string_view spelling : kOperators) {
    if (spelling[0] == rest[0] && rest.starts_with(spelling)) return Lookalike{spelling, spelling};
  }
  return std::nullopt;
}

// Names may be written in any script, so this takes every character that has no other meaning.
std::size_t name_character_length(std::string_view rest) {
  const std::string_view character = first_character(rest);
  if (character.size() <= 1) return !character.empty() && is_word_character(character[0]) ? 1 : 0;
  return blank_length(rest) > 0 || quote_at(rest) || punctuation_lookalike(rest) ? 0 : character.size();
}

}  // namespace

const Token& Lexer::peek(std::size_t ahead) {
  while (tokens_.size() <= ahead) read_token();
  return tokens_[ahead];
}

Token Lexer::next() {
  peek();
  Token token = std::move(tokens_.front());
  tokens_.pop_front();
  return token;
}

void Lexer::add(TokenKind kind, std::string text, std::size_t offset) {
  last_.kind = kind;
  if (kind == TokenKind::keyword || kind == TokenKind::punctuation) last_.text = text;
  tokens_.push_back({kind, std::move(text), offset, space_before_, blank_length(rest()) > 0 || ahead() == '\n'});
  space_before_ = false;
}

// Decides whether / and % open a literal or are operators. After a name, `split /,/` differs from `total / 2`.
bool Lexer::expects_value() const {
  switch (last_.kind) {
    case TokenKind::newline:
    case TokenKind::interpolation_open: return true;
    case TokenKind::keyword: return !last_.is("end") && !last_.is("self");
    case TokenKind::punctuation: return !last_.is(")") && !last_.is("]") && !last_.is("}");
    case TokenKind::identifier: return space_before_ && ahead(1) != ' ' && ahead(1) != '(' && !is_digit(ahead(1));
    default: return false;
  }
}

void Lexer::read_token() {
  skip_blanks();
  if (at_ > kMaxStatementBytes) {
    throw SyntaxError(text("the statement is longer than {} MB. Break it up.", "这条语句超过了 {} MB，请把它拆开。",
                           kMaxStatementBytes >> 20),
                      at_);
  }
  const std::size_t start = at_;
  const char c = ahead();
  if (at_ == text_.size()) {
    add(TokenKind::end, "", start);
  } else if (c == '\n') {
    ++at_;
    add(TokenKind::newline, "", start);
  } else if (quote_at(rest())) {
    read_quoted();
  } else if (is_digit(c)) {
    read_number();
  } else if (name_character_length(rest()) > 0) {
    read_word();
  } else if ((c == '$' || c == '@') && is_word_character(ahead(1))) {
    ++at_;
    add(TokenKind::global, c + read_name(), start);
  } else if (!read_symbol() && !read_percent_literal() && !read_pattern()) {
    read_punctuation();
  }
}

void Lexer::skip_blanks() {
  bool at_line_start = at_ == 0 || text_[at_ - 1] == '\n';
  while (true) {
    std::size_t skipped = blank_length(rest());
    if (at_line_start && skipped == 0) skipped = prompt_length(rest());
    if (at_line_start && rest().starts_with("=begin")) {
      skipped = rest().find("\n=end");
      if (skipped == std::string_view::npos)
        throw SyntaxError(text("=begin has no =end.", "=begin 缺少 =end。"), at_, true);
      skipped += std::string_view("\n=end").size();
    }
    if (starts_remark()) skipped = std::min(rest().find('\n'), rest().size());
    if (rest().starts_with("\\\n") || rest().starts_with("\\\r\n") || next_line_continues_call()) {
      skipped = rest().find('\n') + 1;
      at_line_start = true;
      if (skipped == rest().size())
        throw SyntaxError(text("a line must follow the \\.", "\\ 后面还需要一行。"), at_, true);
    }
    if (skipped == 0) return;
    at_ += skipped;
    space_before_ = true;
  }
}

// Blogs also write remarks after //, which in Ruby is only the empty pattern of `split(//)`.
bool Lexer::starts_remark() const {
  return ahead() == '#' || rest().starts_with("＃") || (rest().starts_with("//") && !last_.is("("));
}

bool Lexer::next_line_continues_call() const {
  if (ahead() != '\n') return false;
  const std::size_t first = rest().find_first_not_of(" \t", 1);
  return first != std::string_view::npos && ahead(first) == '.' && is_lower(ahead(first + 1));
}

std::string Lexer::read_name() {
  const std::size_t start = at_;
  while (const std::size_t length = name_character_length(rest())) at_ += length;
  if ((ahead() == '?' || ahead() == '!') && ahead(1) != '=' && !is_upper(text_[start])) ++at_;
  return std::string(text_.substr(start, at_ - start));
}

void Lexer::read_word() {
  const std::size_t start = at_;
  std::string word = read_name();
  TokenKind kind = is_upper(word[0]) ? TokenKind::constant : TokenKind::identifier;
  if (!last_.is(".") && std::ranges::contains(kKeywords, word)) kind = TokenKind::keyword;
  add(kind, std::move(word), start);
}

// The parser works out the value, because it knows of a minus sign before it.
void Lexer::read_number() {
  const std::size_t start = at_;
  const auto skip_digits = [&](int base) {
    while (digit_value(ahead()) < base || (ahead() == '_' && digit_value(ahead(1)) < base)) ++at_;
  };
  TokenKind kind = TokenKind::integer;
  if (ahead() == '0' && std::string_view("xXbB").contains(ahead(1))) {
    at_ += 2;
    skip_digits(16);
  } else {
    skip_digits(10);
    if (ahead() == '.' && is_digit(ahead(1))) {
      kind = TokenKind::real;
      ++at_;
      skip_digits(10);
    }
    const std::size_t sign = ahead(1) == '-' || ahead(1) == '+' ? 1 : 0;
    if ((ahead() == 'e' || ahead() == 'E') && is_digit(ahead(1 + sign))) {
      kind = TokenKind::real;
      at_ += 1 + sign;
      skip_digits(10);
    }
  }
  std::string digits(text_.substr(start, at_ - start));
  std::erase(digits, '_');
  add(kind, std::move(digits), start);
}

bool Lexer::read_symbol() {
  // Straight after a value, as in `{limit:size}` or `odd ? a:b`, a colon separates.
  if (ahead() != ':' || (!space_before_ && !expects_value())) return false;
  const bool is_operator =
      std::string_view("+-*/").contains(ahead(1)) && std::string_view(",) \r\n").contains(ahead(2));
  if (!is_operator && (!is_word_character(ahead(1)) || is_digit(ahead(1)))) return false;
  const std::size_t start = at_++;
  add(TokenKind::symbol, is_operator ? std::string(1, text_[at_++]) : read_name(), start);
  return true;
}

void Lexer::read_punctuation() {
  auto found = punctuation_lookalike(rest());
  if (!found) found = operator_at(rest());
  if (!found && ahead() == '`') {
    throw SyntaxError(text("this shell cannot start programs. For a string, use '.",
                           "这个 shell 不能启动程序。字符串请用 ' 括起来。"),
                      at_);
  }
  if (!found && !is_utf8_text(first_character(rest()))) throw SyntaxError(Text::of(kNotUtf8), at_);
  if (!found) {
    throw SyntaxError(text("the character {} has no meaning outside a string.", "字符 {} 只能出现在字符串里。",
                           excerpt(first_character(rest()))),
                      at_);
  }
  const std::size_t start = at_;
  at_ += found->typed.size();
  add(TokenKind::punctuation, std::string(found->meant), start);
}

}  // namespace regionlab::shell
