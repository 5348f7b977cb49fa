// A file's bytes as UTF-8. The encoding is what the user says it is; nothing is guessed.
#pragma once

#include <string>
#include <string_view>

namespace regionlab {

// `encoding` is any that iconv knows, or empty for UTF-8. Throws InputError, which starts with the file's name.
std::string to_utf8(std::string_view bytes, const std::string& encoding, const std::string& file);

}  // namespace regionlab
