#include "lab/shell/ruby/parser.h"

#include <utility>

#include "lab/shell/ruby/limits.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

[[noreturn]] void too_deep(std::size_t offset) {
  throw SyntaxError(text("this nests more than {} deep. Use variables for its parts.",
                         "嵌套超过了 {} 层，请用变量把它拆开。", kMaxNesting),
                    offset);
}

}  // namespace

Parser::Nested::Nested(Parser& parser, bool do_starts_block)
    : parser_(parser), do_started_block_(std::exchange(parser.do_starts_block_, do_starts_block)) {
  // Most brackets count twice: for themselves and for the expression in them.
  if (++parser.depth_ > 2 * kMaxNesting) too_deep(parser.peek().offset);
}

Parser::Nested::~Nested() {
  --parser_.depth_;
  parser_.do_starts_block_ = do_started_block_;
}

Node Parser::parse_line() {
  Node line = make(NodeKind::sequence, 0);
  const auto at_line_end = [&] { return peek().kind == TokenKind::newline || peek().kind == TokenKind::end; };
  while (!at_line_end()) {
    if (accept(";")) continue;
    adopt(line, parse_statement());
    if (!at_line_end() && !peek().is(";")) unexpected();
  }
  return line;
}

bool Parser::accept(std::string_view spelling) {
  if (!peek().is(spelling)) return false;
  lexer_.next();
  return true;
}

void Parser::close(std::string_view closer, const Token& opener) {
  skip_newlines();
  if (accept(closer)) return;
  const Token& found = peek();
  if (found.kind == TokenKind::end) {
    throw SyntaxError(text("this '{}' has no '{}'.", "这个 '{}' 缺少对应的 '{}'。", opener.text, closer), opener.offset,
                      true);
  }
  if (starts_value(found)) unexpected();
  throw SyntaxError(
      text("expected '{}' here, to close the '{}'.", "这里应该是 '{}'，用来闭合前面的 '{}'。", closer, opener.text),
      found.offset);
}

void Parser::skip_newlines() {
  while (peek().kind == TokenKind::newline) lexer_.next();
}

void Parser::unexpected() {
  const Token& token = peek();
  if (token.kind == TokenKind::end) {
    throw SyntaxError(text("the text ends in the middle of a statement.", "语句还没写完，输入就结束了。"), token.offset,
                      true);
  }
  if (token.kind == TokenKind::newline) {
    throw SyntaxError(text("the line ends too early.", "这一行还没写完。"), token.offset);
  }
  Text message = text("did not expect '{}' here.", "这里不应出现 '{}'。", excerpt(token.text));
  if (starts_value(token) || token.is("{") || token.is("[")) {
    message = message + text(" Is a comma missing before it?", "它前面是不是少了逗号？");
  } else if (token.is(":")) {
    message = message + text(" Quote a column, as in 'cf:name', and write options as KEY => value.",
                             "列名要加引号，如 'cf:name'；选项写作 KEY => value。");
  }
  throw SyntaxError(message, token.offset);
}

// Whether it can only be the start of a value, and never an operator.
bool Parser::starts_value(const Token& token) {
  switch (token.kind) {
    case TokenKind::integer:
    case TokenKind::real:
    case TokenKind::string:
    case TokenKind::pattern:
    case TokenKind::symbol:
    case TokenKind::identifier:
    case TokenKind::constant:
    case TokenKind::global: return true;
    default:
      return token.is("true") || token.is("false") || token.is("nil") || token.is("self") || token.is("yield") ||
             token.is("case") || token.is("->");
  }
}

Node Parser::make(NodeKind kind, std::size_t offset, std::string text) {
  return {.kind = kind, .offset = offset, .text = std::move(text)};
}

void Parser::adopt(Node& parent, Node child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > 4 * kMaxNesting) too_deep(parent.offset);
  parent.children.push_back(std::move(child));
}

Node Parser::integer_node(std::int64_t value, std::size_t offset) {
  return {.kind = NodeKind::integer, .offset = offset, .detail = value};
}

std::optional<Node> Parser::find_variable(std::string_view name, std::size_t offset) const {
  for (std::size_t out = 0; out <= scopes_.size(); ++out) {
    const Scope* scope = out < scopes_.size() ? &scopes_[scopes_.size() - 1 - out] : nullptr;
    const Variables& variables = scope != nullptr ? scope->variables : top_level_;
    if (const auto found = variables.find(name); found != variables.end()) {
      return Node{NodeKind::variable, offset, found->first, Variable{static_cast<std::int32_t>(out), found->second}};
    }
    if (scope != nullptr && scope->kind == ScopeKind::method) break;
  }
  return std::nullopt;
}

Node Parser::declare_here(const std::string& name, std::size_t offset) {
  Variables& variables = scopes_.empty() ? top_level_ : scopes_.back().variables;
  variables.emplace(name, static_cast<std::int32_t>(variables.size()));
  return *find_variable(name, offset);
}

// A variable first set in a `for` loop outlives the loop, unlike one first set in a block.
Node Parser::declare(const std::string& name, std::size_t offset) {
  if (auto known = find_variable(name, offset)) return *std::move(known);
  auto scope = scopes_.rbegin();
  while (scope != scopes_.rend() && scope->kind == ScopeKind::for_loop) ++scope;
  Variables& variables = scope == scopes_.rend() ? top_level_ : scope->variables;
  variables.emplace(name, static_cast<std::int32_t>(variables.size()));
  return *find_variable(name, offset);
}

// Scripts cannot spell these names. Nested constructs get different ones, and later statements use them again.
Node Parser::temporary(std::size_t number, std::size_t offset) {
  return declare_here("%" + std::to_string(depth_) + "." + std::to_string(number), offset);
}

}  // namespace regionlab::shell
