// Millions of row keys in one buffer, and their order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace regionlab {

class KeyList {
 public:
  // Throws InputError once the keys come to more than 2 GB.
  void add(BytesView key);

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t bytes() const { return bytes_.size(); }
  BytesView operator[](std::size_t index) const {
    return {bytes_.data() + starts_[index], bytes_.data() + starts_[index + 1]};
  }
  // Their indexes, as HBase sorts them. Equal keys stay in the order in which they were added.
  std::vector<std::uint32_t> sorted() const;

 private:
  Bytes bytes_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace regionlab
