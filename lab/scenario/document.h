// A YAML file as a plain tree in which every value knows where it was written, and the ways to read such a value. Each
// of them throws an InputError that starts with that place.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "base/units.h"

namespace regionlab {

inline constexpr std::int64_t kMaxDocumentSize = kMegabyte;

struct Node {
  enum class Kind : std::uint8_t { nothing, scalar, list, map };

  Kind kind = Kind::nothing;
  std::string key;  // its own, in a map; that of the list, in a list
  std::string scalar;
  bool quoted = false;
  std::vector<Node> items;
  std::string origin;
  std::size_t line = 0;    // from 1; 0: the origin has no lines
  bool is_folded = false;  // YAML has joined it from several lines

  std::string place() const;
  [[noreturn]] void fail(const Text& why) const;
  // Returns what `read` does, and puts this place before its InputError.
  auto blame(auto&& read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail(error.message());
    }
  }

  // Null if the key is absent or has no value.
  const Node* find(std::string_view name) const;
  void allow_only(std::span<const std::string_view> keys) const;
  void allow_only(std::initializer_list<std::string_view> keys) const { allow_only(std::span(keys)); }

  std::span<const Node> as_map() const;
  std::span<const Node> as_list(std::size_t most) const;  // a lone value is a list of one
  const std::string& as_string() const;
  std::string as_word() const;  // for a number or a keyword: trimmed, and in ASCII if it was typed in full width
  bool as_flag() const;
  Text as_text() const;  // one string, or {en: …, zh: …}
  std::int64_t as_integer(std::int64_t least, std::int64_t most) const;
  std::int64_t as_size(std::int64_t most) const;
  Duration as_duration() const;                                       // a bare number is seconds
  std::size_t as_choice(std::span<const std::string> choices) const;  // its position, whatever its letter case
  std::size_t as_choice(std::initializer_list<std::string_view> choices) const;
};

// Aliases are expanded, within limits on depth and on the size of the result.
Node parse_document(const std::string& yaml, const std::string& origin);

}  // namespace regionlab
