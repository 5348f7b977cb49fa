// The parser's part for statements, control flow and rescue.
#include <algorithm>

#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

bool ends_body(const Token& token) {
  static constexpr std::string_view kEnders[] = {"end", "else", "elsif", "when", "rescue", "ensure", "}", ")"};
  return token.kind == TokenKind::end || token.kind == TokenKind::interpolation_close ||
         std::ranges::any_of(kEnders, [&](std::string_view ender) { return token.is(ender); });
}

bool jumps_out(const Node& node, bool within_loop) {
  if (node.kind == NodeKind::leave && (node.text == "return" || !within_loop)) return true;
  within_loop = within_loop || node.kind == NodeKind::loop || node.kind == NodeKind::block;
  return std::ranges::any_of(node.children, [&](const Node& child) { return jumps_out(child, within_loop); });
}

}  // namespace

Node Parser::parse_body() {
  const Nested nested(*this, true);
  Node body = make(NodeKind::sequence, peek().offset);
  while (true) {
    do {
      skip_newlines();
    } while (accept(";"));
    if (ends_body(peek())) return body;
    adopt(body, parse_statement());
    if (peek().kind != TokenKind::newline && !peek().is(";") && !ends_body(peek())) unexpected();
  }
}

Node Parser::parse_statement() {
  const bool begins = peek().is("begin");
  Node node = parse_logic();
  if (peek().is(",")) node = parse_multiple_assignment(std::move(node));
  while (true) {
    const std::size_t offset = peek().offset;
    const bool negated = peek().is("unless") || peek().is("until");
    const auto condition = [&] { return negated ? send(parse_logic(), "!", offset) : parse_logic(); };
    if (accept("if") || accept("unless")) {
      node = tree(NodeKind::branch, offset, condition(), std::move(node), make(NodeKind::nil, offset));
    } else if (accept("while") || accept("until")) {
      node = tree(NodeKind::loop, offset, condition(), std::move(node));
      if (begins) node.text = "begin";
    } else if (peek().is("rescue") && starts_value(peek(1)) && peek(1).kind != TokenKind::constant) {
      lexer_.next();
      Node error = temporary(0, offset);
      node = tree(NodeKind::rescue, offset, std::move(node), std::move(error), parse_logic());
    } else {
      return node;
    }
  }
}

Node Parser::parse_logic() {
  Node node = parse_not();
  while (peek().is("and") || peek().is("or")) {
    const Token word = lexer_.next();
    skip_newlines();
    node = tree(word.is("and") ? NodeKind::both : NodeKind::either, word.offset, std::move(node), parse_not());
  }
  return node;
}

Node Parser::parse_not() {
  const std::size_t offset = peek().offset;
  return accept("not") ? send(parse_expression(), "!", offset) : parse_expression();
}

Node Parser::parse_condition(std::string_view optional_word) {
  const Nested nested(*this, optional_word != "do");
  Node condition = parse_logic();
  if (!accept(optional_word) && peek().kind != TokenKind::newline && !peek().is(";")) unexpected();
  return condition;
}

Node Parser::parse_keyword() {
  if (ends_body(peek()) || peek().is("then") || peek().is("do") || peek().is("in")) unexpected();
  if (peek().is("and") || peek().is("or")) unexpected();
  const Token keyword = lexer_.next();
  const std::string& word = keyword.text;
  const std::size_t offset = keyword.offset;
  if (word == "nil") return make(NodeKind::nil, offset);
  if (word == "self") return make(NodeKind::self, offset);
  if (word == "true" || word == "false") return make(NodeKind::boolean, offset, word);
  if (word == "not") return send(parse_expression(), "!", offset);
  if (word == "while" || word == "until") return parse_while(keyword);
  if (word == "for") return parse_for(keyword);
  if (word == "case") return parse_case(keyword);
  if (word == "def") return parse_def(keyword);
  if (word == "if" || word == "unless" || word == "begin") {
    Node node = word == "begin" ? parse_rescuable_body() : parse_if(keyword);
    close("end", keyword);
    return node;
  }
  if (word == "yield") {
    Node node = parse_call({}, keyword);
    node.kind = NodeKind::yield;
    node.children.erase(node.children.begin(), node.children.begin() + 2);
    return node;
  }
  if (word == "break" || word == "next" || word == "return") {
    Node values = make(NodeKind::array, offset);
    if (starts_arguments()) parse_items(values, nullptr, "");
    if (values.children.empty()) adopt(values, make(NodeKind::nil, offset));
    Node node = make(NodeKind::leave, offset, word);
    adopt(node, values.children.size() == 1 ? std::move(values.children[0]) : std::move(values));
    return node;
  }
  throw SyntaxError(text("'{}' is not part of this shell's Ruby. `help 'ruby'` lists what is.",
                         "这个 shell 的 Ruby 不支持 '{}'。用 `help 'ruby'` 查看支持的语法。", word),
                    offset);
}

Node Parser::parse_if(const Token& keyword) {
  const Nested nested(*this, true);
  Node condition = parse_condition("then");
  if (keyword.is("unless")) condition = send(std::move(condition), "!", keyword.offset);
  Node then = parse_body();
  Node otherwise = make(NodeKind::nil, keyword.offset);
  if (peek().is("elsif")) {
    otherwise = parse_if(lexer_.next());
  } else if (accept("else")) {
    otherwise = parse_body();
  }
  return tree(NodeKind::branch, keyword.offset, std::move(condition), std::move(then), std::move(otherwise));
}

Node Parser::parse_while(const Token& keyword) {
  Node condition = parse_condition("do");
  if (keyword.is("until")) condition = send(std::move(condition), "!", keyword.offset);
  Node body = parse_body();
  close("end", keyword);
  return tree(NodeKind::loop, keyword.offset, std::move(condition), std::move(body));
}

// `for x in items` is `items.each { |item| x = item; ... }`.
Node Parser::parse_for(const Token& keyword) {
  std::vector<Token> names;
  do {
    if (peek().kind != TokenKind::identifier) unexpected();
    names.push_back(lexer_.next());
  } while (accept(","));
  close("in", keyword);
  Node each = send(parse_condition("do"), "each", keyword.offset);

  scopes_.push_back({ScopeKind::for_loop});
  Node item = declare_here("%item", keyword.offset);
  Node targets = make(NodeKind::array, keyword.offset);
  for (const Token& name : names) adopt(targets, declare(name.text, name.offset));
  Node prologue = names.size() == 1 ? assign(targets.children[0], item) : spread(std::move(targets), item);
  Node body = parse_body();
  close("end", keyword);
  each.children.pop_back();
  adopt(each, finish_scope(NodeKind::block, {.required = 1, .named = 1}, std::move(prologue), std::move(body)));
  return each;
}

Node Parser::parse_case(const Token& keyword) {
  Node subject = temporary(0, keyword.offset);
  const bool has_subject = peek().kind != TokenKind::newline && !peek().is("when");
  Node first = assign(subject, has_subject ? parse_logic() : make(NodeKind::nil, keyword.offset));
  accept(";");
  skip_newlines();
  if (!peek().is("when")) close("when", keyword);
  Node branches = parse_when(has_subject ? subject : Node{});
  close("end", keyword);
  return tree(NodeKind::sequence, keyword.offset, std::move(first), std::move(branches));
}

Node Parser::parse_when(const Node& subject) {
  const Nested nested(*this, true);
  const std::size_t offset = peek().offset;
  if (accept("else")) return parse_body();
  if (!accept("when")) return make(NodeKind::nil, offset);
  Node any = make(NodeKind::nil, offset);
  do {
    skip_newlines();
    Node test = parse_ternary();
    if (subject.kind != NodeKind::absent) test = send(std::move(test), "===", offset, subject);
    any = tree(NodeKind::either, offset, std::move(any), std::move(test));
  } while (accept(","));
  accept("then");
  Node body = parse_body();
  return tree(NodeKind::branch, offset, std::move(any), std::move(body), parse_when(subject));
}

Node Parser::parse_rescuable_body() {
  Node body = parse_body();
  const std::size_t offset = peek().offset;
  if (peek().is("rescue")) {
    Node error = temporary(0, offset);
    Node handler = parse_rescue_clause(error);
    body = tree(NodeKind::rescue, offset, std::move(body), std::move(error), std::move(handler));
  }
  return accept("ensure") ? parse_ensure(std::move(body), offset) : std::move(body);
}

// `error = nil; value = (body rescue => error); cleanup; raise error if error; value`
Node Parser::parse_ensure(Node body, std::size_t offset) {
  if (jumps_out(body, false)) {
    throw SyntaxError(text("this shell cannot leave a body that has an 'ensure' with return, break or next.",
                           "这个 shell 不支持用 return、break 或 next 跳出带 'ensure' 的代码。"),
                      offset);
  }
  const Node error = temporary(1, offset);
  const Node value = temporary(2, offset);
  const Node nil = make(NodeKind::nil, offset);
  return tree(NodeKind::sequence, offset, assign(error, nil),
              assign(value, tree(NodeKind::rescue, offset, std::move(body), error, nil)), parse_body(),
              tree(NodeKind::both, offset, error, send({}, "raise", offset, error)), value);
}

// An error that no clause wants is raised again.
Node Parser::parse_rescue_clause(const Node& error) {
  const Nested nested(*this, true);
  const std::size_t offset = peek().offset;
  if (!accept("rescue")) return send({}, "raise", offset, error);
  Node wanted = make(NodeKind::boolean, offset, starts_value(peek()) ? "false" : "true");
  while (starts_value(peek())) {
    wanted = tree(NodeKind::either, offset, std::move(wanted), send(parse_ternary(), "===", offset, error));
    accept(",");
  }
  Node handler = make(NodeKind::sequence, offset);
  if (accept("=>")) adopt(handler, assign(to_target(parse_primary()), error));
  accept("then");
  adopt(handler, parse_body());
  return tree(NodeKind::branch, offset, std::move(wanted), std::move(handler), parse_rescue_clause(error));
}

}  // namespace regionlab::shell
