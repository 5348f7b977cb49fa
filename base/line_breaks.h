// Text as a terminal lays it out, where a Chinese character takes two columns.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace regionlab {

std::size_t display_width(std::string_view words);
// With spaces after it, up to that width.
std::string padded(std::string_view words, std::size_t width);

// Breaks the lines that are wider, between words or Chinese characters.
std::string with_line_breaks(std::string_view lines, std::size_t width);
// Puts spaces before each line but the first.
std::string indented(std::string_view lines, std::size_t columns);

}  // namespace regionlab
