// The lexer's part for strings, %w[] lists and regular expressions.
#include <algorithm>
#include <utility>

#include "base/bytes.h"
#include "base/characters.h"
#include "lab/data/text_file.h"
#include "lab/shell/ruby/lexer.h"
#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/pasted_text.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

constexpr std::string_view kOpeners = "([{<|/";
constexpr std::string_view kClosers = ")]}>|/";

[[noreturn]] void never_closed(std::size_t start, char closer) {
  throw SyntaxError(text("this is never closed. Add {} at its end.", "这里没有闭合，请在末尾加上 {}。", closer), start,
                    true);
}

// The bracket that matches the one at the start of `rest`.
std::optional<std::size_t> find_closer(std::string_view rest, char closer) {
  int depth = 1;
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == '\\') {
      ++at;
    } else if (rest[at] == closer) {
      if (--depth == 0) return at;
    } else if (rest[at] == rest[0]) {
      ++depth;
    }
  }
  return std::nullopt;
}

}  // namespace

void Lexer::read_quoted() {
  const std::size_t start = at_;
  const Lookalike quote = *quote_at(rest());
  const bool curly = quote.typed != quote.meant;
  std::optional<std::size_t> closes_at;
  if (curly || quotes_ == Quotes::mixed) {
    closes_at = find_loose_closing_quote(rest()).transform([&](std::size_t length) { return start + length; });
  }
  at_ += quote.typed.size();
  read_pieces(start, quote.meant[0], closes_at, quote.meant == "'" ? Escapes::single_quoted : Escapes::double_quoted);
}

bool Lexer::read_percent_literal() {
  const char type = ahead(1);
  const std::size_t bracket = kOpeners.find(ahead(2));
  if (ahead() != '%' || !std::string_view("wWqQ").contains(type) || bracket == std::string_view::npos) return false;
  if (!expects_value()) return false;
  const std::size_t start = at_;
  at_ += 2;
  const auto length = find_closer(rest(), kClosers[bracket]);
  if (!length) never_closed(start, kClosers[bracket]);
  const std::size_t end = at_++ + *length;
  if (type == 'q' || type == 'Q') {
    read_pieces(start, kClosers[bracket], end, type == 'q' ? Escapes::single_quoted : Escapes::double_quoted);
    return true;
  }
  constexpr std::string_view kSpaces = " \t\r\n";
  add(TokenKind::punctuation, "[", start);
  while ((at_ = text_.find_first_not_of(kSpaces, at_)) < end) {
    const std::size_t word = at_;
    at_ = std::min(text_.substr(0, end).find_first_of(kSpaces, at_), end);
    add(TokenKind::string, std::string(text_.substr(word, at_ - word)), word);
    add(TokenKind::punctuation, ",", at_);
  }
  add(TokenKind::punctuation, "]", at_++);
  return true;
}

bool Lexer::read_pattern() {
  if (ahead() != '/' || !expects_value()) return false;
  const std::size_t closer = rest().find_first_of("/\n", 1);
  if (closer == std::string_view::npos || ahead(closer) != '/') return false;
  const std::size_t start = at_++;
  add(TokenKind::pattern, "", start);
  const std::size_t index = tokens_.size() - 1;
  read_pieces(start, '/', std::nullopt, Escapes::pattern);
  while (ahead() == 'i' || ahead() == 'm') tokens_[index].text += text_[at_++];
  return true;
}

// Reads up to and including the closing quote, which is at `closes_at` if that is known.
void Lexer::read_pieces(std::size_t start, char closer, std::optional<std::size_t> closes_at, Escapes escapes) {
  std::string piece;
  std::size_t piece_start = start;
  while (closes_at ? at_ < *closes_at : ahead() != closer) {
    if (at_ >= text_.size()) never_closed(start, closer);
    if (ahead() == '\n' && !first_multiline_string_) first_multiline_string_ = start;
    if (ahead() == '\\') {
      piece += read_escape(closer, escapes);
    } else if (escapes != Escapes::single_quoted && rest().starts_with("#{")) {
      add(TokenKind::string, std::exchange(piece, {}), piece_start);
      read_interpolation();
      piece_start = at_;
      if (closes_at && at_ > *closes_at) closes_at.reset();  // that quote belonged to the expression
    } else if (rest().starts_with("\r\n")) {
      ++at_;
    } else if (is_ascii(ahead())) {
      piece += text_[at_++];
    } else {
      const std::string_view character = first_character(rest());
      if (character.size() == 1) throw SyntaxError(Text::of(kNotUtf8), at_);
      piece += character;
      at_ += character.size();
    }
  }
  at_ += first_character(rest()).size();
  add(TokenKind::string, std::move(piece), piece_start);
}

void Lexer::read_interpolation() {
  const std::size_t start = at_;
  if (++interpolation_depth_ > kMaxNesting) {
    throw SyntaxError(text("strings nest more than {} deep.", "字符串嵌套超过了 {} 层。", kMaxNesting), start);
  }
  at_ += 2;
  add(TokenKind::interpolation_open, "", start);
  for (int braces = 1; braces > 0;) {
    read_token();
    if (last_.kind == TokenKind::end) never_closed(start, '}');
    if (last_.is("{")) ++braces;
    if (last_.is("}")) --braces;
  }
  tokens_.back().kind = TokenKind::interpolation_close;
  --interpolation_depth_;
}

std::string Lexer::read_escape(char closer, Escapes escapes) {
  const std::size_t start = at_++;
  if (at_ == text_.size()) return "";
  const char c = ahead();
  if (escapes != Escapes::double_quoted) {
    ++at_;
    if (c == closer || (c == '\\' && escapes == Escapes::single_quoted)) return {c};
    return {'\\', c};
  }
  if (digit_value(c) < 8) return {static_cast<char>(read_digits(8, 3))};
  ++at_;
  if (c == 'x' || c == 'u') {
    const bool braced = c == 'u' && ahead() == '{';
    if (braced) ++at_;
    if (digit_value(ahead()) >= 16) {
      throw SyntaxError(text("hex digits must follow \\{}.", "\\{} 后面必须是十六进制数字。", c), start);
    }
    if (c == 'x') return {static_cast<char>(read_digits(16, 2))};
    const std::uint32_t code_point = read_digits(16, braced ? 5 : 4);
    if (braced && ahead() == '}') ++at_;
    return encode_utf8(code_point);
  }
  constexpr std::string_view kLetters = "abefnrstv";
  constexpr std::string_view kMeanings = "\a\b\x1B\f\n\r \t\v";
  if (kLetters.contains(c)) return {kMeanings[kLetters.find(c)]};
  return c == '\n' ? std::string() : std::string{c};
}

std::uint32_t Lexer::read_digits(int base, int most) {
  int value = 0;
  for (; most > 0 && digit_value(ahead()) < base; --most) value = value * base + digit_value(text_[at_++]);
  return static_cast<std::uint32_t>(value);
}

}  // namespace regionlab::shell
