#include "lab/keys/sorted_keys.h"

#include <algorithm>

namespace regionlab::keys {

SortedKeys::SortedKeys(KeyList keys) : keys_(std::move(keys)), order_(keys_.sorted()) {
  shared_.reserve(size());
  BytesView previous;
  for (const std::uint32_t record : order_) {
    const BytesView key = keys_[record];
    if (key == previous) {
      shared_.push_back(kSameKey);
      rows_.back() = record;
    } else {
      shared_.push_back(static_cast<std::uint16_t>(std::ranges::mismatch(key, previous).in1 - key.begin()));
      rows_.push_back(record);
    }
    previous = key;
  }
}

std::size_t SortedKeys::position_of(BytesView key) const {
  const auto found = std::ranges::partition_point(order_, [&](std::uint32_t record) { return keys_[record] < key; });
  return static_cast<std::size_t>(found - order_.begin());
}

std::size_t SortedKeys::rows_before(BytesView key) const {
  const auto found = std::ranges::partition_point(rows_, [&](std::uint32_t record) { return keys_[record] < key; });
  return static_cast<std::size_t>(found - rows_.begin());
}

}  // namespace regionlab::keys
