// The tree that the parser hands to the compiler. It has few kinds of node, because the parser rewrites the rest:
// operators become calls, `for` becomes `each`, and `case` becomes a chain of branches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace regionlab::shell {

// The names of a scope's variables, each with its slot.
using Variables = std::map<std::string, std::int32_t, std::less<>>;

struct Variable {
  std::int32_t scopes_out = 0;
  std::int32_t slot = 0;
};

// The arguments of a method or block arrive in its first slots.
struct Signature {
  std::int32_t required = 0;
  std::int32_t named = 0;  // the required ones and those with defaults
  bool has_rest = false;   // *rest
  bool has_block = false;  // &block
  std::int32_t slots = 0;
};

// Each comment names the children.
enum class NodeKind : std::uint8_t {
  absent,
  nil,
  self,
  boolean,
  integer,
  real,
  string,
  symbol,
  interpolation,  // pieces
  array,          // items
  splat,          // an array to spread among items or arguments
  hash,           // key, value, key, value...
  variable,
  global,     // also constants
  assign,     // variable or global, value
  call,       // receiver or absent, block or absent, arguments...
  yield,      // arguments
  was_given,  // whether the argument with this number was passed
  block_given,
  both,      // left, right
  either,    // left, right
  branch,    // condition, then, else
  loop,      // condition, body; the text is "begin" if the body runs first
  sequence,  // statements
  leave,     // value; the text is break, next or return
  block,     // body
  define,    // body
  rescue,    // body, variable for the error, handler
};

struct Node {
  NodeKind kind = NodeKind::absent;
  std::size_t offset = 0;
  std::string text;
  std::variant<std::int64_t, double, Variable, Signature> detail;
  std::vector<Node> children;
  int height = 1;
  std::size_t joined_at = 0;  // for a string made of neighbouring literals: where a comma may be missing
};

}  // namespace regionlab::shell
