// Debian 12 has no source of the crc32c library, so this stands in for its one function, a bit at a time.
#include <crc32c/crc32c.h>

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name
uint32_t crc32c::Extend(uint32_t crc, const uint8_t* data, size_t count) {
  constexpr uint32_t kPolynomial = 0x82F63B78;
  crc = ~crc;
  for (size_t index = 0; index < count; ++index) {
    crc ^= data[index];
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * kPolynomial;
  }
  return ~crc;
}
