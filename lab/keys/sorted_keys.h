// One pattern's key for each record of a sample, and the table that they would make.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "lab/data/key_list.h"

namespace regionlab::keys {

class SortedKeys {
 public:
  explicit SortedKeys(KeyList keys);

  // A position is a place in the sorted order, in which records with one key stand together, the latest last.
  std::size_t size() const { return order_.size(); }
  std::uint32_t record_at(std::size_t position) const { return order_[position]; }
  BytesView key_at(std::size_t position) const { return keys_[order_[position]]; }
  // Of the first key that is not less.
  std::size_t position_of(BytesView key) const;
  // The bytes that it has in common with the key before it.
  std::size_t shared_at(std::size_t position) const { return shared_[position]; }
  bool starts_row(std::size_t position) const { return shared_[position] != kSameKey; }

  // By position, the last record of each distinct key: the one that the table keeps.
  const std::vector<std::uint32_t>& rows() const { return rows_; }
  // How many of those have a key that is less.
  std::size_t rows_before(BytesView key) const;
  const KeyList& by_record() const { return keys_; }

 private:
  static constexpr std::uint16_t kSameKey = UINT16_MAX;  // a row key is at most half as long

  KeyList keys_;
  std::vector<std::uint32_t> order_;
  std::vector<std::uint16_t> shared_;
  std::vector<std::uint32_t> rows_;
};

}  // namespace regionlab::keys
