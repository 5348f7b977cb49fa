#include "lab/shell/ruby/reader.h"

#include <algorithm>
#include <string>

#include "lab/shell/ruby/compiler.h"
#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/pasted_text.h"

namespace regionlab::shell {
namespace {

std::size_t end_of_line_at(std::string_view script, std::size_t offset) {
  return std::min(script.find('\n', offset), script.size() - 1) + 1;
}

Statement read_with(Quotes quotes, std::string_view script, std::size_t first_line, Variables& variables) {
  Parser parser(script, quotes, variables);
  try {
    const Node tree = parser.parse_line();
    const std::size_t length = parser.end_of_line();
    return {length, compile(tree, std::make_shared<const Source>(std::string(script.substr(0, length)), first_line))};
  } catch (const SyntaxError& error) {
    // A forgotten quote swallows the next lines and fails there. Blame the quote, and spare those lines.
    const bool leaves_open_block = error.incomplete && !quote_at(script.substr(error.offset));
    const auto open_string = leaves_open_block ? std::nullopt : parser.first_multiline_string();
    const std::size_t offset = open_string.value_or(error.offset);
    const Text message =
        open_string ? text("this string has no closing quote.", "这个字符串缺少结尾的引号。") : error.message();
    const std::size_t length = leaves_open_block ? script.size() : end_of_line_at(script, offset);
    const Source source{std::string(script.substr(0, length)), first_line};
    return {length, std::unexpected(text("Syntax error: {}\n{}", "语法错误：{}\n{}", message, source.point_at(offset))),
            error.incomplete};
  }
}

bool reads_with_mixed_quotes(std::string_view script, Variables& variables) {
  while (!script.empty()) {
    const Statement statement = read_with(Quotes::mixed, script, 1, variables);
    if (!statement.code) return false;
    script.remove_prefix(statement.length);
  }
  return true;
}

bool has_curly_quote(std::string_view words) {
  constexpr std::string_view kCurly[] = {"‘", "’", "“", "”", "′", "″"};
  return std::ranges::any_of(kCurly, [&](std::string_view quote) { return words.contains(quote); });
}

}  // namespace

// Valid Ruby is read as Ruby, so a curly quote inside straight ones stays text. It ends the string only where the
// statement would otherwise be wrong, or would run on into the lines after it.
Statement read_statement(std::string_view script, std::size_t first_line, Variables& variables) {
  Statement strict = read_with(Quotes::strict, script, first_line, variables);
  const bool is_one_line = strict.length == end_of_line_at(script, 0);
  if ((strict.code && is_one_line) || !has_curly_quote(script.substr(0, strict.length))) return strict;
  Statement mixed = read_with(Quotes::mixed, script, first_line, variables);
  if (strict.code) {
    const bool ran_on = mixed.code && mixed.length < strict.length;
    return ran_on && reads_with_mixed_quotes(script.substr(0, strict.length), variables) ? mixed : strict;
  }
  return mixed.code || mixed.incomplete ? mixed : strict;
}

std::expected<void, Text> check_syntax(std::string_view script) {
  Variables variables;
  for (std::size_t line = 1; !script.empty();) {
    const Statement statement = read_statement(script, line, variables);
    if (!statement.code) return std::unexpected(statement.code.error());
    line += static_cast<std::size_t>(std::ranges::count(script.substr(0, statement.length), '\n'));
    script.remove_prefix(statement.length);
  }
  return {};
}

std::size_t complete_length(std::string_view script) {
  Variables variables;
  std::size_t length = 0;
  while (length < script.size()) {
    const Statement statement = read_statement(script.substr(length), 1, variables);
    if (statement.incomplete) break;
    length += statement.length;
  }
  return length;
}

bool is_incomplete(std::string_view script) {
  const std::string lines = std::string(script) + (script.ends_with('\n') ? "" : "\n");
  return complete_length(lines) < lines.size();
}

}  // namespace regionlab::shell
