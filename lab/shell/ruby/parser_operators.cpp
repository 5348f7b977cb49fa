// The parser's part for operators and assignment.
#include <utility>

#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

constexpr int kPowerLevel = 10;

// Higher levels bind tighter; 0 for what is no binary operator.
int level_of(const Token& token) {
  static constexpr std::pair<std::string_view, int> kLevels[] = {
      {"..", 1},  {"...", 1}, {"||", 2}, {"&&", 3}, {"==", 4}, {"!=", 4}, {"===", 4},         {"=~", 4}, {"!~", 4},
      {"<=>", 4}, {"<", 5},   {"<=", 5}, {">", 5},  {">=", 5}, {"|", 6},  {"^", 6},           {"&", 6},  {"<<", 7},
      {">>", 7},  {"+", 8},   {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9},  {"**", kPowerLevel}};
  if (token.kind != TokenKind::punctuation) return 0;
  for (const auto& [spelling, level] : kLevels) {
    if (spelling[0] == token.text[0] && spelling == token.text) return level;
  }
  return 0;
}

bool is_assignment(const Token& token) {
  return token.kind == TokenKind::punctuation && token.text.ends_with('=') && level_of(token) == 0;
}

}  // namespace

Node Parser::parse_expression() {
  const Nested nested(*this, do_starts_block_);
  return parse_ternary();
}

Node Parser::parse_ternary() {
  Node condition = parse_binary(1);
  if (!peek().is("?")) return condition;
  const Token mark = lexer_.next();
  skip_newlines();
  Node then = parse_expression();
  close(":", mark);
  skip_newlines();
  return tree(NodeKind::branch, mark.offset, std::move(condition), std::move(then), parse_expression());
}

Node Parser::parse_binary(int lowest) {
  Node left = parse_unary();
  if (is_assignment(peek())) return parse_assignment(std::move(left));
  for (int level = level_of(peek()); level >= lowest; level = level_of(peek())) {
    const Token op = lexer_.next();
    skip_newlines();
    const Nested nested(*this, do_starts_block_);
    const bool endless = op.is("..") && (peek().is("]") || peek().is(")"));
    Node right = endless ? make(NodeKind::nil, op.offset) : parse_binary(level == kPowerLevel ? level : level + 1);
    if (op.is("&&") || op.is("||")) {
      left = tree(op.is("&&") ? NodeKind::both : NodeKind::either, op.offset, std::move(left), std::move(right));
    } else if (op.is("!=") || op.is("!~")) {
      left = send(send(std::move(left), "=" + op.text.substr(1), op.offset, std::move(right)), "!", op.offset);
    } else {
      left = send(std::move(left), op.text, op.offset, std::move(right));
    }
  }
  return left;
}

Node Parser::parse_unary() {
  if (!peek().is("-") && !peek().is("+") && !peek().is("!") && !peek().is("~")) return parse_postfix(parse_primary());
  const Nested nested(*this, do_starts_block_);
  const Token op = lexer_.next();
  if (op.is("+")) return parse_unary();
  if (!op.is("-")) return send(parse_unary(), op.text, op.offset);
  const bool is_number = peek().kind == TokenKind::integer || peek().kind == TokenKind::real;
  if (is_number && !op.space_after && !peek(1).is("**")) return parse_postfix(parse_number(true));
  return send(parse_binary(kPowerLevel), "-@", op.offset);
}

Node Parser::parse_multiple_assignment(Node first) {
  const std::size_t offset = first.offset;
  const bool is_bare_name = first.kind == NodeKind::call && first.children.size() == 2;
  if (is_bare_name && first.children[0].kind == NodeKind::absent && peek(1).kind == TokenKind::string) {
    throw SyntaxError(
        text("no comma goes between a command and its first argument.", "命令和第一个参数之间不要加逗号。"),
        peek().offset);
  }
  if (first.kind != NodeKind::variable && first.kind != NodeKind::global && first.kind != NodeKind::call) unexpected();
  Node targets = tree(NodeKind::array, offset, to_target(std::move(first)));
  while (accept(",")) {
    const bool takes_rest = accept("*");
    Node target = to_target(parse_unary());
    adopt(targets, takes_rest ? tree(NodeKind::splat, offset, std::move(target)) : std::move(target));
    if (takes_rest) break;
  }
  if (!accept("=")) unexpected();
  skip_newlines();
  Node values = make(NodeKind::array, offset);
  parse_items(values, nullptr, "");
  return spread(std::move(targets), values.children.size() == 1 ? std::move(values.children[0]) : std::move(values));
}

// `a[i] += v` keeps `a` and `i` in temporaries, so that each is worked out once.
Node Parser::parse_assignment(Node target) {
  target = to_target(std::move(target));
  const Token op = lexer_.next();
  skip_newlines();
  if (op.is("=")) return assign(std::move(target), parse_expression());

  Node steps = make(NodeKind::sequence, op.offset);
  for (std::size_t i = 0; i < target.children.size(); ++i) {
    if (target.children[i].kind == NodeKind::absent) continue;
    const Node kept = temporary(i, op.offset);
    adopt(steps, assign(kept, std::move(target.children[i])));
    target.children[i] = kept;
  }
  const std::string name = op.text.substr(0, op.text.size() - 1);
  if (name == "||" || name == "&&") {
    Node update = assign(target, parse_expression());
    adopt(steps, tree(name == "&&" ? NodeKind::both : NodeKind::either, op.offset, target, std::move(update)));
  } else {
    adopt(steps, assign(target, send(target, name, op.offset, parse_expression())));
  }
  return steps;
}

Node Parser::to_target(Node node) {
  if (node.kind == NodeKind::variable || node.kind == NodeKind::global) return node;
  if (node.kind == NodeKind::call) {
    const bool has_receiver = node.children[0].kind != NodeKind::absent;
    const bool has_arguments = node.children.size() > 2;
    if (!has_receiver && !has_arguments) return declare(node.text, node.offset);
    if (has_receiver && (node.text == "[]" || !has_arguments)) return node;
  }
  throw SyntaxError(text("only a variable can be assigned to. Options use =>, and comparisons ==.",
                         "只能给变量赋值。选项用 =>，比较用 ==。"),
                    peek().offset);
}

Node Parser::assign(Node target, Node value) {
  const std::size_t offset = target.offset;
  if (target.kind != NodeKind::call) return tree(NodeKind::assign, offset, std::move(target), std::move(value));
  target.text += '=';
  adopt(target, std::move(value));
  return target;
}

// `a, *b = v` is `all = [*v]; a = all[0]; b = all.drop(1)`.
Node Parser::spread(Node targets, Node value) {
  const std::size_t offset = targets.offset;
  const Node all = temporary(0, offset);
  Node steps = tree(NodeKind::sequence, offset,
                    assign(all, tree(NodeKind::array, offset, tree(NodeKind::splat, offset, std::move(value)))));
  std::int64_t index = 0;
  for (Node& target : targets.children) {
    const bool takes_rest = target.kind == NodeKind::splat;
    Node part = send(all, takes_rest ? "drop" : "[]", offset, integer_node(index++, offset));
    adopt(steps, assign(takes_rest ? std::move(target.children[0]) : std::move(target), std::move(part)));
  }
  adopt(steps, all);
  return steps;
}

}  // namespace regionlab::shell
