// The constants that every script starts with: HBase's option names, and classes. Unlike in HBase's shell, a class
// needs no import.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/shell/ruby/heap.h"

namespace regionlab::shell {

std::optional<Value> builtin_constant(Heap& heap, std::string_view name);

// Option names first, then classes.
std::vector<std::string> constant_names();

}  // namespace regionlab::shell
