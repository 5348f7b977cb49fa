// A mistake in a script, and the place in the text that it points at.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/errors.h"
#include "base/text.h"

namespace regionlab::shell {

// One top-level statement as it was typed.
struct Source {
  std::string text;
  std::size_t first_line = 1;

  // Where `word` next stands whole, and not inside a longer name; `from` if nowhere.
  std::size_t find_word(std::string_view word, std::size_t from) const;
  // The line that holds `offset`, with a caret under that column.
  Text point_at(std::size_t offset) const;
};

struct Problem {
  std::string type;  // the Ruby class that `rescue` sees
  Text message;
  std::string culprit;  // the word to point at; empty: the call that failed
};

class ScriptError : public InputError {
 public:
  explicit ScriptError(Problem problem) : InputError(problem.message), problem_(std::move(problem)) {}

  const Problem& problem() const { return problem_; }

 private:
  Problem problem_;
};

class SyntaxError : public InputError {
 public:
  SyntaxError(Text message, std::size_t at, bool ran_out = false)
      : InputError(std::move(message)), offset(at), incomplete(ran_out) {}

  std::size_t offset;
  bool incomplete;  // more lines could mend it
};

// `rescue` does not catch this type.
inline constexpr std::string_view kLimitError = "LimitError";
inline constexpr std::string_view kArityError = "ArityError";

[[noreturn]] void fail(std::string_view type, Text message, std::string_view culprit = {});
[[noreturn]] void bad_argument(Text message, std::string_view culprit = {});

inline constexpr std::size_t kAnyNumber = static_cast<std::size_t>(-1);
void check_arity(std::string_view name, std::size_t given, std::size_t least, std::size_t most);

// The start of a user's text, escaped, for quoting in a message.
std::string excerpt(std::string_view words);

}  // namespace regionlab::shell
