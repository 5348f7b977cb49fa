// The row keys that requests named, for heatmaps. A quiet interval keeps them all; a busy one keeps a fair share, so
// that its memory does not grow with the load.
#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"

namespace regionlab {

class KeySample {
 public:
  static constexpr std::size_t kMostKeys = 512;
  static constexpr std::size_t kLongestKey = 128;  // the rest of a key is left out

  struct Key {
    std::uint16_t table = 0;
    bool is_read = false;
    BytesView row;
  };

  void offer(std::uint16_t table, bool is_read, BytesView row) {
    ++offered_;
    // A hash of the count decides. Every nth request would miss most buckets of a key such as `seq % 16`.
    const auto draw = static_cast<std::uint32_t>(scrambled(++serial_));
    if (draw <= threshold_) keep({table, is_read, row}, draw);
  }
  // Hands over what it holds, and starts afresh.
  KeySample take();
  void clear();

  std::size_t size() const { return entries_.size(); }
  Key operator[](std::size_t index) const;
  // How many requests each key stands for.
  double weight() const;
  std::int64_t memory() const;

 private:
  struct Entry {
    std::uint32_t draw = 0;
    std::uint32_t offset = 0;  // into rows_
    std::uint16_t table = 0;
    std::uint8_t length = 0;
    bool is_read = false;
  };

  static constexpr std::uint64_t scrambled(std::uint64_t count) {
    count *= 0x9E3779B97F4A7C15;
    return ((count ^ (count >> 32)) * 0xD6E8FEB86659FD93) >> 32;
  }
  void keep(const Key& key, std::uint32_t draw);
  void thin_out();

  std::vector<Entry> entries_;
  Bytes rows_;
  std::uint32_t threshold_ = UINT32_MAX;
  std::int64_t offered_ = 0;
  std::uint64_t serial_ = 0;
};

}  // namespace regionlab
