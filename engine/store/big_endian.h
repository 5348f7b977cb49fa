// Fixed-width integers in files, most significant byte first as in Java.
#pragma once

#include <bit>
#include <concepts>
#include <cstring>

namespace regionlab::store {

template <std::integral Integer>
Integer load_big_endian(const char* at) {
  Integer value{};
  std::memcpy(&value, at, sizeof value);
  return std::endian::native == std::endian::big ? value : std::byteswap(value);
}

// Returns the place after it.
template <std::integral Integer>
char* store_big_endian(char* at, Integer value) {
  if constexpr (std::endian::native != std::endian::big) value = std::byteswap(value);
  std::memcpy(at, &value, sizeof value);
  return at + sizeof value;
}

}  // namespace regionlab::store
