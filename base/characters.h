// Text as UTF-8 characters. A byte that is not part of a valid character counts as one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace regionlab {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_word_character(char c) { return is_digit(c) || is_upper(c) || is_lower(c) || c == '_'; }

// 0 to 35, or 36 for what is neither digit nor letter.
constexpr int digit_value(char c) {
  if (is_digit(c)) return c - '0';
  if (is_upper(c)) return c - 'A' + 10;
  return is_lower(c) ? c - 'a' + 10 : 36;
}

// True for each byte of a character but its first.
constexpr bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

// Empty only if the text is.
std::string_view first_character(std::string_view text);
std::vector<std::string_view> characters(std::string_view text);
std::size_t character_count(std::string_view text);

// Up to `count` characters, from the one numbered `first`.
std::string_view character_slice(std::string_view text, std::size_t first, std::size_t count);

char32_t code_point_of(std::string_view character);
std::string encode_utf8(char32_t code_point);

}  // namespace regionlab
