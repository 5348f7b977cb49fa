// Fixed-width integers in files, most significant byte first as in Java.
#pragma once

#include <bit>
#include <concepts>
#include <cstring>

#include "base/bytes.h"

namespace regionlab::store {

template <std::integral Integer>
Integer load_big_endian(const char* at) {
  Integer value{};
  std::memcpy(&value, at, sizeof value);
  return std::endian::native == std::endian::big ? value : std::byteswap(value);
}

// From the start of `bytes`, which must be long enough.
template <std::integral Integer>
Integer load_big_endian(BytesView bytes) {
  return load_big_endian<Integer>(&bytes.front());
}

// Returns the place after it.
template <std::integral Integer>
char* store_big_endian(char* at, Integer value) {
  if constexpr (std::endian::native != std::endian::big) value = std::byteswap(value);
  std::memcpy(at, &value, sizeof value);
  return at + sizeof value;
}

}  // namespace regionlab::store
