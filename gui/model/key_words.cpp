#include "gui/model/key_words.h"

#include <algorithm>

#include "base/characters.h"

namespace regionlab::gui {

bool is_text(BytesView bytes) {
  const auto is_control = [](char byte) { return is_ascii(byte) && (byte < ' ' || byte == '\x7F'); };
  return std::ranges::none_of(bytes, is_control) && to_valid_utf8(bytes) == bytes;
}

std::string part_of_key(BytesView key, std::size_t from, std::size_t length) {
  if (std::ranges::all_of(key, is_ascii) || !is_text(key)) return to_string_binary(key.substr(from, length));
  std::size_t end = from + std::min(length, key.size() - from);
  while (from < key.size() && continues_character(key[from])) --from;
  while (end < key.size() && continues_character(key[end])) ++end;
  return std::string(key.substr(from, end - from));
}

}  // namespace regionlab::gui
