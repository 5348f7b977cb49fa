// Some editors and spreadsheets end a line with a carriage return alone.
#pragma once

#include <string>

namespace regionlab::shell {

// Each carriage return that no line feed follows becomes one.
std::string with_line_feeds(std::string lines);

}  // namespace regionlab::shell
