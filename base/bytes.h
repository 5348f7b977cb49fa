// Row keys, qualifiers and values are uninterpreted bytes. std::string compares them as unsigned, as HBase does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace regionlab {

using Bytes = std::string;
using BytesView = std::string_view;

// HBase's Bytes.toStringBinary: printable ASCII stays, everything else becomes \xNN. Safe for any terminal.
std::string to_string_binary(BytesView bytes);

// HBase's Bytes.toBytesBinary: reads \xNN with upper-case digits, and leaves all else alone.
Bytes to_bytes_binary(std::string_view text);

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

// HBase's Bytes.toString: UTF-8 stays, and each broken character becomes U+FFFD.
std::string to_valid_utf8(BytesView bytes);

// Eight big-endian bytes, as counters are stored.
Bytes long_to_bytes(std::int64_t value);

// Reads up to the first eight bytes, big-endian.
std::int64_t bytes_to_long(BytesView bytes);

// The smallest key that sorts after `key`.
inline Bytes key_after(BytesView key) { return Bytes(key) + '\0'; }

// The smallest key that sorts after every key with this prefix; empty if there is none.
Bytes key_after_prefix(BytesView prefix);

}  // namespace regionlab
