// The two kinds of C++ exception. Simulated failures, such as a refused put, are neither: they are ordinary values.
#pragma once

#include <source_location>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace regionlab {

// The user's mistake. The message names the place, the cause and the fix.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Text message) : std::runtime_error(message.en), message_(std::move(message)) {}

  const Text& message() const { return message_; }

 private:
  Text message_;
};

// Our mistake.
class BrokenInvariant : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void broken_invariant(std::string_view rule, std::source_location where = std::source_location::current());

// An assertion that stays on in every build.
inline void invariant(bool holds, std::string_view rule, std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    broken_invariant(rule, where);
  }
}

}  // namespace regionlab
