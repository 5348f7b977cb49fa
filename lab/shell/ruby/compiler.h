// Turns the parser's tree into instructions.
#pragma once

#include <memory>

#include "lab/shell/ruby/code.h"
#include "lab/shell/ruby/syntax.h"

namespace regionlab::shell {

// Throws SyntaxError.
std::shared_ptr<const Code> compile(const Node& statement, const std::shared_ptr<const Source>& source);

}  // namespace regionlab::shell
