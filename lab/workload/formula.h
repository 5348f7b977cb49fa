// The grammar that expressions and expectations share: numbers, strings, names, calls and infix operators. What a name
// or an operator means is for the reader of the tree to say.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace regionlab {

// Its views point into the text that was parsed.
struct Formula {
  enum class Kind : std::uint8_t { number, string, name, call, infix, negation };

  Kind kind = Kind::number;
  std::string_view word;    // a number with its unit, a string without its quotes, a name, or an operator
  std::string_view source;  // all of it, as it was written
  std::vector<Formula> parts;
};

// Throws InputError, also past 500 words or 40 levels of nesting.
Formula parse_formula(std::string_view source);

}  // namespace regionlab
