// Reads a script one top-level statement at a time, as an interactive shell does.
#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <string_view>

#include "base/text.h"
#include "lab/shell/ruby/code.h"

namespace regionlab::shell {

struct Statement {
  std::size_t length = 0;                                 // of the text that it took; never 0 for any text
  std::expected<std::shared_ptr<const Code>, Text> code;  // the error points at the column
  bool incomplete = false;                                // the error is only that the text ran out
};

// The first statement of `script`, which begins on line `first_line`. Its top-level variables join `variables`.
Statement read_statement(std::string_view script, std::size_t first_line, Variables& variables);

// The first syntax error of a whole script, found without running it.
std::expected<void, Text> check_syntax(std::string_view script);

// How much of `script` is whole statements, right or wrong. What is left needs more lines.
std::size_t complete_length(std::string_view script);

// Whether a prompt should ask for another line before it submits this text.
bool is_incomplete(std::string_view script);

}  // namespace regionlab::shell
