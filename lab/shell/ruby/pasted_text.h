// What blogs, slides and input methods do to commands: prompts, odd spaces, full-width punctuation and curly quotes.
// Each function looks at the start of `rest`. The lexer asks only between tokens, so strings keep their contents.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/typed_text.h"

namespace regionlab::shell {

// The bytes of one space of any kind, a carriage return or a byte order mark; else 0.
std::size_t blank_length(std::string_view rest);

// The bytes of "hbase(main):003:0>" and its kin; else 0.
std::size_t prompt_length(std::string_view rest);

// "，" for ",", "⇒" for "=>" and so on.
std::optional<Lookalike> punctuation_lookalike(std::string_view rest);

// A straight or curly quote; it means ' or ".
std::optional<Lookalike> quote_at(std::string_view rest);

// Where the string that opens `rest` has its closing quote, when its quotes may be curly or mixed. That is the first
// quote of its kind on the line that stands where an argument could end, which the apostrophe in ‘it’s’ does not.
std::optional<std::size_t> find_loose_closing_quote(std::string_view rest);

}  // namespace regionlab::shell
