#include "lab/shell/imported_files.h"

#include <algorithm>
#include <optional>

#include "lab/shell/ruby/lexer.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

constexpr std::string_view kCommand = "import_csv";

// Up to and including the comma after it. False if the statement ends first.
bool skip_argument(Lexer& lexer) {
  for (int depth = 0;;) {
    const Token token = lexer.next();
    if (token.kind == TokenKind::end || (token.kind == TokenKind::newline && depth == 0)) return false;
    if (token.is(",") && depth == 0) return true;
    depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
  }
}

std::optional<std::string> read_plain_string(Lexer& lexer) {
  while (lexer.peek().kind == TokenKind::newline) lexer.next();
  const bool is_plain = lexer.peek().kind == TokenKind::string && lexer.peek(1).kind != TokenKind::interpolation_open;
  return is_plain ? std::optional(lexer.next().text) : std::nullopt;
}

void add_files(Lexer& lexer, std::vector<std::string>& files) {
  for (bool is_method = false; lexer.peek().kind != TokenKind::end;) {
    const Token token = lexer.next();
    if (token.kind == TokenKind::identifier && token.text == kCommand) {
      if (lexer.peek().is("(")) lexer.next();
      const auto name = is_method || skip_argument(lexer) ? read_plain_string(lexer) : std::nullopt;
      if (name && !std::ranges::contains(files, *name)) files.push_back(*name);
    }
    is_method = token.is(".");
  }
}

}  // namespace

std::vector<std::string> imported_files(std::string_view script) {
  std::vector<std::string> files;
  // A script may go on after a line that makes no sense, so the search does too.
  while (script.contains(kCommand)) {
    try {
      Lexer lexer(script, Quotes::mixed);
      add_files(lexer, files);
      break;
    } catch (const SyntaxError& error) {
      script.remove_prefix(std::min(script.find('\n', error.offset), script.size() - 1) + 1);
    }
  }
  return files;
}

}  // namespace regionlab::shell
