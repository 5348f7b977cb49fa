// A recursive-descent parser for the Ruby that HBase's shell is used with. It resolves variables as it goes, because
// Ruby's grammar depends on them: `a -1` subtracts if `a` is a variable, and is a call if not.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "lab/shell/ruby/lexer.h"
#include "lab/shell/ruby/syntax.h"

namespace regionlab::shell {

class Parser {
 public:
  // New top-level variables are added to `top_level`.
  Parser(std::string_view text, Quotes quotes, Variables& top_level) : lexer_(text, quotes), top_level_(top_level) {}

  // Reads up to the first line break at which nothing is left open. Throws SyntaxError.
  Node parse_line();

  // Where the text after that line begins.
  std::size_t end_of_line() { return peek().offset + (peek().kind == TokenKind::newline ? 1 : 0); }
  std::optional<std::size_t> first_multiline_string() const { return lexer_.first_multiline_string(); }

 private:
  enum class ScopeKind : std::uint8_t { method, block, for_loop };
  struct Scope {
    ScopeKind kind;
    Variables variables;
  };

  // Counts nesting while it lives, and says whether `do` may start a block there.
  class Nested {
   public:
    Nested(Parser& parser, bool do_starts_block);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested();

   private:
    Parser& parser_;
    bool do_started_block_;
  };

  // Tokens, nodes and variables: parser.cpp.
  const Token& peek(std::size_t ahead = 0) { return lexer_.peek(ahead); }
  bool accept(std::string_view spelling);
  void close(std::string_view closer, const Token& opener);
  void skip_newlines();
  [[noreturn]] void unexpected();
  static bool starts_value(const Token& token);
  static Node make(NodeKind kind, std::size_t offset, std::string text = {});
  static void adopt(Node& parent, Node child);
  template <typename... Children>
  static Node tree(NodeKind kind, std::size_t offset, Children... children) {
    Node node = make(kind, offset);
    (adopt(node, std::move(children)), ...);
    return node;
  }
  template <typename... Arguments>
  static Node send(Node receiver, std::string name, std::size_t offset, Arguments... arguments) {
    Node node = tree(NodeKind::call, offset, std::move(receiver), Node{}, std::move(arguments)...);
    node.text = std::move(name);
    return node;
  }
  static Node integer_node(std::int64_t value, std::size_t offset);
  std::optional<Node> find_variable(std::string_view name, std::size_t offset) const;
  Node declare_here(const std::string& name, std::size_t offset);
  Node declare(const std::string& name, std::size_t offset);
  Node temporary(std::size_t number, std::size_t offset);

  // Statements and control flow: parser_statements.cpp.
  Node parse_body();
  Node parse_statement();
  Node parse_logic();
  Node parse_not();
  Node parse_condition(std::string_view optional_word);
  Node parse_keyword();
  Node parse_if(const Token& keyword);
  Node parse_while(const Token& keyword);
  Node parse_for(const Token& keyword);
  Node parse_case(const Token& keyword);
  Node parse_when(const Node& subject);
  Node parse_rescuable_body();
  Node parse_rescue_clause(const Node& error);
  Node parse_ensure(Node body, std::size_t offset);

  // Methods and blocks: parser_definitions.cpp.
  Node parse_def(const Token& keyword);
  Node parse_block();
  Node parse_lambda(const Token& arrow);
  Node parse_parameters(Signature& signature, std::string_view closer);
  Node parse_targets();
  Node finish_scope(NodeKind kind, Signature signature, Node prologue, Node body);

  // Operators and assignment: parser_operators.cpp.
  Node parse_expression();
  Node parse_ternary();
  Node parse_binary(int lowest);
  Node parse_unary();
  Node parse_multiple_assignment(Node first);
  Node parse_assignment(Node target);
  Node to_target(Node node);
  static Node assign(Node target, Node value);
  Node spread(Node targets, Node value);

  // Calls and literals: parser_values.cpp.
  Node parse_postfix(Node node);
  Node parse_primary();
  Node parse_punctuated();
  Node parse_identifier();
  Node parse_call(Node receiver, const Token& name);
  bool starts_arguments();
  bool starts_label();
  void parse_items(Node& parent, const Token* opener, std::string_view closer);
  Node parse_number(bool negative);
  Node parse_string();

  Lexer lexer_;
  Variables& top_level_;
  std::vector<Scope> scopes_;
  int depth_ = 0;
  bool do_starts_block_ = true;  // not in `while x do`, nor among arguments without parentheses
};

}  // namespace regionlab::shell
