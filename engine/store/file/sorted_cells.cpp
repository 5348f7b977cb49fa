#include "engine/store/file/sorted_cells.h"

#include <algorithm>

#include "engine/store/key_value.h"

namespace regionlab::store {

std::optional<SortedCells> SortedCells::parse(BytesView key_values) {
  SortedCells cells;
  cells.bytes_ = key_values.data();
  for (std::size_t offset = 0; offset < key_values.size();) {
    const auto size = checked_key_value_size(key_values.substr(offset));
    if (!size) return std::nullopt;
    cells.slots_.push_back({.offset = static_cast<std::uint32_t>(offset)});
    offset += *size;
  }
  if (cells.slots_.empty()) return cells;
  cells.slots_.shrink_to_fit();

  const BytesView first_row = row_of(cells[0]);
  const std::size_t shared = common_prefix_size(first_row, row_of(cells[cells.size() - 1]));
  cells.shared_prefix_ = first_row.substr(0, shared);
  for (Slot& slot : cells.slots_) {
    const BytesView row = row_of(cells.bytes_ + slot.offset);
    if (row.size() < shared) return std::nullopt;
    slot.prefix = prefix_of<std::uint32_t>(row.substr(shared));
  }
  return cells;
}

std::size_t SortedCells::count_before(const CellView& key) const {
  if (!key.row.starts_with(shared_prefix_)) return key.row < shared_prefix_ ? 0 : size();
  const auto prefix = prefix_of<std::uint32_t>(key.row.substr(shared_prefix_.size()));
  const auto found = std::ranges::partition_point(slots_, [&](const Slot& slot) {
    return slot.prefix != prefix ? slot.prefix < prefix : comes_before(bytes_ + slot.offset, key);
  });
  return static_cast<std::size_t>(found - slots_.begin());
}

}  // namespace regionlab::store
