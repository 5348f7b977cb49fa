// The parser's part for methods, blocks and lambdas, and their parameters.
#include <utility>

#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {

Node Parser::parse_def(const Token& keyword) {
  const bool is_operator = peek().is("-") || peek().is("&") || peek().is("|") || peek().is("=~");
  if (peek().kind != TokenKind::identifier && peek().kind != TokenKind::constant && !is_operator) unexpected();
  const Token name = lexer_.next();
  scopes_.push_back({ScopeKind::method});
  Signature signature;
  const Token opener = peek();
  const bool parenthesized = accept("(");
  Node prologue = parse_parameters(signature, parenthesized ? ")" : ";");
  if (parenthesized) close(")", opener);
  Node body = parse_rescuable_body();
  close("end", keyword);
  Node node = finish_scope(NodeKind::define, signature, std::move(prologue), std::move(body));
  node.text = name.text;
  return node;
}

Node Parser::parse_block() {
  const Token opener = lexer_.next();
  scopes_.push_back({ScopeKind::block});
  Signature signature;
  Node prologue = make(NodeKind::nil, opener.offset);
  skip_newlines();
  if (const Token bar = peek(); !accept("||") && accept("|")) {
    prologue = parse_parameters(signature, "|");
    close("|", bar);
  } else if (starts_value(bar) && peek(1).is("=>")) {
    throw SyntaxError(text("a comma is missing before this '{{'.", "这个 '{{' 前面少了逗号。"), opener.offset);
  }
  Node body = parse_rescuable_body();
  close(opener.is("do") ? "end" : "}", opener);
  return finish_scope(NodeKind::block, signature, std::move(prologue), std::move(body));
}

// `->(x) { ... }` is `lambda { |x| ... }`.
Node Parser::parse_lambda(const Token& arrow) {
  scopes_.push_back({ScopeKind::block});
  Signature signature;
  const bool parenthesized = accept("(");
  Node prologue = parse_parameters(signature, parenthesized ? ")" : "{");
  if (parenthesized) close(")", arrow);
  const Token opener = peek();
  if (!accept("do")) close("{", arrow);
  Node body = parse_body();
  close(opener.is("do") ? "end" : "}", opener);
  Node node = tree(NodeKind::call, arrow.offset, Node{},
                   finish_scope(NodeKind::block, signature, std::move(prologue), std::move(body)));
  node.text = "lambda";
  return node;
}

// Returns the statements that fill in defaults and take `(a, b)` apart. Parameters must get the first slots, so
// whatever else needs a slot is declared after them all.
Node Parser::parse_parameters(Signature& signature, std::string_view closer) {
  Node prologue = make(NodeKind::sequence, peek().offset);
  std::vector<std::pair<Node, Node>> to_spread;
  while (!peek().is(closer) && peek().kind != TokenKind::newline && !signature.has_block) {
    const bool is_rest = accept("*");
    signature.has_block = accept("&");
    const bool is_group = peek().is("(");
    if ((!is_group && peek().kind != TokenKind::identifier) || (signature.has_rest && !signature.has_block))
      unexpected();
    const std::size_t offset = peek().offset;
    std::string name = is_group ? "" : lexer_.next().text;
    const std::size_t slot = scopes_.back().variables.size();
    if (is_group || scopes_.back().variables.contains(name)) name = "%" + std::to_string(slot);
    Node parameter = declare_here(name, offset);
    if (is_group) to_spread.emplace_back(parse_targets(), parameter);
    if (is_rest) {
      signature.has_rest = true;
    } else if (accept("=")) {
      Node given{.kind = NodeKind::was_given, .detail = std::int64_t{signature.named++}};
      Node otherwise = assign(parameter, closer == "|" ? parse_unary() : parse_ternary());
      adopt(prologue, tree(NodeKind::either, offset, std::move(given), std::move(otherwise)));
    } else if (!signature.has_block) {
      signature.required = ++signature.named;
    }
    if (!accept(",")) break;
    skip_newlines();
  }
  for (auto& [targets, parameter] : to_spread) {
    for (Node& target : targets.children) target = declare_here(target.text, target.offset);
    adopt(prologue, spread(std::move(targets), parameter));
  }
  return prologue;
}

// The names in `(a, b)`.
Node Parser::parse_targets() {
  const Token opener = lexer_.next();
  Node targets = make(NodeKind::array, opener.offset);
  do {
    if (peek().kind != TokenKind::identifier) unexpected();
    const Token name = lexer_.next();
    adopt(targets, make(NodeKind::variable, name.offset, name.text));
  } while (accept(","));
  close(")", opener);
  return targets;
}

Node Parser::finish_scope(NodeKind kind, Signature signature, Node prologue, Node body) {
  signature.slots = static_cast<std::int32_t>(scopes_.back().variables.size());
  scopes_.pop_back();
  const std::size_t offset = body.offset;
  const bool has_prologue = !prologue.children.empty();
  Node node =
      tree(kind, offset,
           has_prologue ? tree(NodeKind::sequence, offset, std::move(prologue), std::move(body)) : std::move(body));
  node.detail = signature;
  return node;
}

}  // namespace regionlab::shell
