#include "engine/store/cell_entry.h"

#include <algorithm>
#include <array>

#include "engine/store/big_endian.h"

namespace regionlab::store {

KeyPrefix KeyPrefix::of(const CellView& key) {
  constexpr std::size_t kSize = 16;
  std::array<char, kSize + 16> bytes{};
  std::size_t size = 0;
  for (const BytesView part : {key.row, key.qualifier}) {
    for (std::size_t at = 0; at < part.size() && size < kSize; ++at) {
      // Bytes 0 and 1 become 1,1 and 1,2, which leaves 0 to sort before everything.
      const bool escaped = static_cast<unsigned char>(part[at]) <= 1;
      if (escaped) bytes[size++] = 1;
      bytes[size++] = static_cast<char>(part[at] + (escaped ? 1 : 0));
    }
    ++size;
  }
  // The clock's timestamps have 41 bits, so the room is not wasted on leading zeros.
  constexpr Timestamp kNewest = (Timestamp{1} << 42) - 1;
  const auto age = static_cast<std::uint64_t>(kNewest - std::clamp<Timestamp>(key.timestamp, 0, kNewest));
  store_big_endian(bytes.data() + size, age << 22);
  return {load_big_endian<std::uint64_t>(bytes.data()), load_big_endian<std::uint64_t>(bytes.data() + 8)};
}

}  // namespace regionlab::store
