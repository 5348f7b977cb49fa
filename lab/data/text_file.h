// What editors put into a text file beside its text.
#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab {

// For any file that is refused for its encoding. None is ever guessed.
inline constexpr Phrase kNotUtf8{
    "This is not UTF-8 text. Save the file as UTF-8, and not as ANSI (GBK) or Unicode (UTF-16).",
    "这不是 UTF-8 文本。请将文件另存为 UTF-8，不要用 ANSI（GBK）或 Unicode（UTF-16）。"};

// Valid UTF-8 without a NUL, of which UTF-16 is full.
bool is_utf8_text(std::string_view bytes);

// Without a byte order mark, and without the Ctrl-Z that DOS programs still add.
std::string_view without_file_marks(std::string_view contents);

// The same, for a file that people write: its lines end in line feeds, and the no-break spaces that come with text from
// a web page or a slide are ordinary ones, except between quotes.
std::string as_plain_lines(std::string_view contents);

}  // namespace regionlab
