#include "base/bytes.h"

#include <algorithm>

namespace regionlab {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEF";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

// The first UTF-8 character of `bytes`, or as much as there is of one.
struct Sequence {
  std::size_t length = 1;
  bool whole = true;
};

Sequence first_sequence(BytesView bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4) return {.whole = is_ascii(bytes[0])};
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
  int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  for (std::size_t at = 1; at < length; ++at, least = 0x80, most = 0xBF) {
    const int next = at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
    if (next < least || next > most) return {at, false};
  }
  return {length, true};
}

}  // namespace

std::string to_string_binary(BytesView bytes) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '\\'; };
  std::string text;
  text.reserve(bytes.size());
  while (true) {
    const BytesView plain(bytes.begin(), std::ranges::find_if_not(bytes, is_plain));
    text += plain;
    if (plain.size() == bytes.size()) return text;
    const auto byte = static_cast<unsigned char>(bytes[plain.size()]);
    text += {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
    bytes.remove_prefix(plain.size() + 1);
  }
}

Bytes to_bytes_binary(std::string_view text) {
  Bytes bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at + 3 < text.size() && text.substr(at, 2) == "\\x" && kHexDigits.contains(text[at + 2]) &&
        kHexDigits.contains(text[at + 3])) {
      bytes += static_cast<char>(kHexDigits.find(text[at + 2]) * 16 + kHexDigits.find(text[at + 3]));
      at += 3;
    } else {
      bytes += text[at];
    }
  }
  return bytes;
}

std::string to_valid_utf8(BytesView bytes) {
  std::string result;
  while (!bytes.empty()) {
    const Sequence sequence = first_sequence(bytes);
    result += sequence.whole ? bytes.substr(0, sequence.length) : kReplacementCharacter;
    bytes.remove_prefix(sequence.length);
  }
  return result;
}

Bytes long_to_bytes(std::int64_t value) {
  Bytes bytes;
  for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> shift);
  return bytes;
}

std::int64_t bytes_to_long(BytesView bytes) {
  std::uint64_t value = 0;
  for (const char c : bytes.substr(0, 8)) value = value << 8 | static_cast<unsigned char>(c);
  return static_cast<std::int64_t>(value);
}

Bytes key_after_prefix(BytesView prefix) {
  Bytes key(prefix.substr(0, prefix.find_last_not_of('\xFF') + 1));
  if (!key.empty()) key.back() = static_cast<char>(static_cast<unsigned char>(key.back()) + 1);
  return key;
}

}  // namespace regionlab
