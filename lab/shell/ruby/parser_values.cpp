// The parser's part for calls and literals.
#include <charconv>
#include <utility>

#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {

Node Parser::parse_postfix(Node node) {
  while (true) {
    if (accept(".") || accept("::")) {
      skip_newlines();
      if (peek().is("(")) {
        node = parse_call(std::move(node), {.text = "call", .offset = peek().offset});
      } else {
        if (peek().kind != TokenKind::identifier && peek().kind != TokenKind::constant) unexpected();
        node = parse_call(std::move(node), lexer_.next());
      }
    } else if (peek().is("[") && (!peek().space_before || node.kind == NodeKind::variable)) {
      const Token opener = lexer_.next();
      node = send(std::move(node), "[]", opener.offset);
      parse_items(node, &opener, "]");
    } else {
      return node;
    }
  }
}

Node Parser::parse_primary() {
  switch (peek().kind) {
    case TokenKind::integer:
    case TokenKind::real: return parse_number(false);
    case TokenKind::string: return parse_string();
    case TokenKind::identifier: return parse_identifier();
    case TokenKind::keyword: return parse_keyword();
    case TokenKind::punctuation: return parse_punctuated();
    case TokenKind::pattern: {
      const Token flags = lexer_.next();
      return send(make(NodeKind::global, flags.offset, "Regexp"), "new", flags.offset, parse_string(),
                  make(NodeKind::string, flags.offset, flags.text));
    }
    case TokenKind::symbol:
    case TokenKind::global:
    case TokenKind::constant: {
      Token name = lexer_.next();
      if (name.kind == TokenKind::constant && peek().is("(") && !peek().space_before) return parse_call({}, name);
      if (name.kind == TokenKind::constant && peek().kind == TokenKind::string && depth_ == 1) {
        return parse_call({}, name);  // `Scan 't'`: the error will name the command that was meant
      }
      return make(name.kind == TokenKind::symbol ? NodeKind::symbol : NodeKind::global, name.offset, name.text);
    }
    default: unexpected();
  }
}

Node Parser::parse_punctuated() {
  if (accept("::") && peek().kind == TokenKind::constant) return parse_primary();
  if (!peek().is("(") && !peek().is("[") && !peek().is("{") && !peek().is("->")) unexpected();
  const Token opener = lexer_.next();
  if (opener.is("->")) return parse_lambda(opener);
  if (opener.is("(")) {
    Node body = parse_body();
    close(")", opener);
    return body;
  }
  Node items = make(NodeKind::array, opener.offset);
  parse_items(items, &opener, opener.is("[") ? "]" : "}");
  if (opener.is("[")) return items;
  return items.children.empty() ? make(NodeKind::hash, opener.offset) : std::move(items.children[0]);
}

Node Parser::parse_identifier() {
  const Token name = lexer_.next();
  // A variable may share its name with a command: after `count = 0`, `count 't'` still counts.
  const bool is_call = starts_value(peek()) || (peek().is("(") && !peek().space_before);
  if (auto variable = find_variable(name.text, name.offset); variable && !is_call) return *std::move(variable);
  if (name.text == "block_given?") return make(NodeKind::block_given, name.offset);
  Node call = parse_call({}, name);
  if (name.text != "explain") return call;
  if (Node& read = call.children.back();
      call.children.size() == 3 && read.kind == NodeKind::call && (read.text == "get" || read.text == "scan")) {
    read.text = "explain " + read.text;
    return std::move(read);
  }
  // `explain` refuses anything else. Ruby would run the arguments first, and `explain truncate 't'` must not.
  call.children.resize(2);
  return call;
}

Node Parser::parse_call(Node receiver, const Token& name) {
  Node call = send(std::move(receiver), name.text, name.offset);
  bool brace_starts_block = true;
  if (peek().is("(") && !peek().space_before) {
    const Token opener = lexer_.next();
    parse_items(call, &opener, ")");
  } else if (starts_arguments()) {
    parse_items(call, nullptr, "");
    brace_starts_block = false;
  }
  if ((peek().is("{") && brace_starts_block) || (peek().is("do") && do_starts_block_)) {
    call.children[1] = parse_block();
    call.height = std::max(call.height, call.children[1].height + 1);
  }
  return call;
}

// `puts -1` and `puts [1]` have an argument; `size - 1` and `list[1]` have none.
bool Parser::starts_arguments() {
  const Token& token = peek();
  if (starts_value(token)) return true;
  if (!token.space_before) return false;
  if (token.is("(") || token.is("[") || token.is("!") || token.is("~")) return true;
  return (token.is("-") || token.is("*") || token.is("&")) && !token.space_after;
}

bool Parser::starts_label() {
  const TokenKind kind = peek().kind;
  return (kind == TokenKind::identifier || kind == TokenKind::constant || kind == TokenKind::string) &&
         peek(1).is(":") && !peek(1).space_before;
}

// Arguments, or the items of an array or hash. Pairs in a row are gathered into one hash.
void Parser::parse_items(Node& parent, const Token* opener, std::string_view closer) {
  const Nested nested(*this, opener != nullptr);
  std::optional<Node> pairs;
  do {
    skip_newlines();
    if (opener != nullptr && peek().is(closer)) break;
    if (opener != nullptr && peek().kind == TokenKind::end) close(closer, *opener);
    const std::size_t offset = peek().offset;
    if (parent.kind == NodeKind::call && accept("&")) {
      parent.children[1] = parse_expression();
      continue;
    }
    const bool labelled = starts_label();
    const bool spreads = !labelled && accept("*");
    Node item = labelled ? make(NodeKind::symbol, offset, lexer_.next().text) : parse_expression();
    if (closer == "}" && item.kind == NodeKind::assign) {
      throw SyntaxError(text("an option is written KEY => value, not with =.", "选项写作 KEY => value，不能用 =。"),
                        offset);
    }
    if (closer == "}") skip_newlines();
    if (accept(labelled ? ":" : "=>")) {
      skip_newlines();
      if (!pairs) pairs = make(NodeKind::hash, offset);
      adopt(*pairs, std::move(item));
      adopt(*pairs, parse_expression());
    } else if (closer == "}") {
      if (peek().kind == TokenKind::end) close(closer, *opener);
      throw SyntaxError(text("expected => and a value here.", "这里应该是 => 和一个值。"), peek().offset);
    } else {
      if (pairs) adopt(parent, *std::exchange(pairs, std::nullopt));
      adopt(parent, spreads ? tree(NodeKind::splat, offset, std::move(item)) : std::move(item));
    }
    if (opener != nullptr) skip_newlines();
  } while (accept(","));
  if (pairs) adopt(parent, *std::move(pairs));
  if (opener != nullptr) close(closer, *opener);
}

Node Parser::parse_number(bool negative) {
  const Token token = lexer_.next();
  const std::string sign = negative ? "-" : "";
  if (token.kind == TokenKind::real) {
    if (const auto value = regionlab::parse_number(sign + token.text))
      return {NodeKind::real, token.offset, "", *value};
    throw SyntaxError(text("this number is out of range.", "这个数超出了范围。"), token.offset);
  }
  int base = token.text.size() > 1 && token.text[0] == '0' ? 8 : 10;
  const bool prefixed = base == 8 && !is_digit(token.text[1]);
  if (prefixed) base = token.text[1] == 'x' || token.text[1] == 'X' ? 16 : 2;
  const std::string digits = sign + token.text.substr(prefixed ? 2 : 0);
  std::int64_t value = 0;
  const auto [rest, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc::invalid_argument || rest != digits.data() + digits.size()) {
    throw SyntaxError(text("a leading 0 makes this a number in base {}, which it is not. Quote it if it is text.",
                           "以 0 开头的数按 {} 进制解析，而它不是合法的数。如果它是文本，请加引号。", base),
                      token.offset);
  }
  if (error == std::errc{}) return integer_node(value, token.offset);
  return send(make(NodeKind::string, token.offset, digits), "to_i", token.offset, integer_node(base, token.offset));
}

// As in Ruby, neighbouring literals join into one string.
Node Parser::parse_string() {
  Node pieces = make(NodeKind::interpolation, peek().offset);
  bool follows_literal = false;
  while (peek().kind == TokenKind::string || peek().kind == TokenKind::interpolation_open) {
    Token token = lexer_.next();
    const bool is_literal = token.kind == TokenKind::string;
    if (is_literal && follows_literal) pieces.joined_at = token.offset;
    follows_literal = is_literal;
    if (is_literal) {
      adopt(pieces, make(NodeKind::string, token.offset, std::move(token.text)));
      continue;
    }
    adopt(pieces, parse_body());
    if (peek().kind != TokenKind::interpolation_close) unexpected();
    lexer_.next();
  }
  return pieces.children.size() == 1 ? std::move(pieces.children[0]) : std::move(pieces);
}

}  // namespace regionlab::shell
