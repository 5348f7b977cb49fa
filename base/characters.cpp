#include "base/characters.h"

#include <algorithm>
#include <bit>

#include "base/bytes.h"

namespace regionlab {
namespace {

std::size_t leading_ascii(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, [](char c) { return is_ascii(c); }) - text.begin());
}

std::size_t bytes_of_first(std::string_view text, std::size_t count) {
  std::size_t bytes = leading_ascii(text.substr(0, count));
  for (count -= bytes; count > 0 && bytes < text.size(); --count) bytes += first_character(text.substr(bytes)).size();
  return bytes;
}

}  // namespace

std::string_view first_character(std::string_view text) {
  if (text.empty()) return text;
  const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(text[0])));
  const bool whole = size >= 2 && size <= 4 && size <= text.size() &&
                     std::ranges::all_of(text.substr(1, size - 1), continues_character);
  return text.substr(0, whole ? size : 1);
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> all;
  for (; !text.empty(); text.remove_prefix(all.back().size())) all.push_back(first_character(text));
  return all;
}

std::size_t character_count(std::string_view text) {
  std::size_t count = leading_ascii(text);
  for (text.remove_prefix(count); !text.empty(); ++count) text.remove_prefix(first_character(text).size());
  return count;
}

std::string_view character_slice(std::string_view text, std::size_t first, std::size_t count) {
  text.remove_prefix(bytes_of_first(text, first));
  return text.substr(0, bytes_of_first(text, count));
}

char32_t code_point_of(std::string_view character) {
  char32_t code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7FU >> character.size();
  for (const char c : character.substr(1)) code = code << 6 | static_cast<char32_t>(c & 0x3F);
  return code;
}

std::string encode_utf8(char32_t code_point) {
  if (code_point < 0x80) return {static_cast<char>(code_point)};
  const std::size_t size = code_point < 0x800 ? 2 : (code_point < 0x10000 ? 3 : 4);
  std::string bytes(size, '\0');
  for (std::size_t i = size - 1; i > 0; --i, code_point >>= 6) bytes[i] = static_cast<char>(0x80 | (code_point & 0x3F));
  bytes[0] = static_cast<char>(0xFF00U >> size | code_point);
  return bytes;
}

}  // namespace regionlab
