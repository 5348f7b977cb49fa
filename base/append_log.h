// A list that only grows, and whose copies share their common past. A copy costs one pointer.
#pragma once

#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include "base/cow.h"

namespace regionlab {

template <typename Item, std::size_t ChunkSize = 256>
class AppendLog {
 public:
  class Iterator {
   public:
    using value_type = Item;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const AppendLog* log, std::size_t index) : log_(log), index_(index) {}

    const Item& operator*() const { return (*log_)[index_]; }
    Iterator& operator++() { return ++index_, *this; }
    Iterator operator++(int) { return {log_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const AppendLog* log_ = nullptr;
    std::size_t index_ = 0;
  };

  void push_back(Item item) {
    auto& chunks = chunks_.edit();
    if (size_ % ChunkSize == 0) chunks.emplace_back().edit().reserve(ChunkSize);
    chunks.back().edit().push_back(std::move(item));
    ++size_;
  }

  const Item& operator[](std::size_t index) const { return (*(*chunks_)[index / ChunkSize])[index % ChunkSize]; }
  const Item& back() const { return (*this)[size_ - 1]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

  // How many leading items satisfy `is_before`, which must hold for a prefix and no others.
  std::size_t partition_point(const auto& is_before) const {
    std::size_t low = 0;
    for (std::size_t high = size_; low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (is_before((*this)[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

 private:
  Cow<std::vector<Cow<std::vector<Item>>>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace regionlab
