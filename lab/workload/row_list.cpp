#include "lab/workload/row_list.h"

#include <algorithm>

#include "base/hash.h"

namespace regionlab {
namespace {

constexpr std::size_t kRowsStoredUnseen = 1 << 20;
constexpr std::size_t kRowHints = 1 << 21;

}  // namespace

void RowList::add(BytesView row) {
  if (rows_.size() < kRowsStoredUnseen) return rows_.push_back(bytes_.append(row));
  if (hints_ == nullptr) hints_ = std::make_shared<std::vector<std::uint32_t>>(kRowHints);
  std::uint32_t& hint = (*hints_)[hash_bytes(row) % kRowHints];
  if (hint >= rows_.size() || rows_[hint] != row) {
    hint = static_cast<std::uint32_t>(rows_.size());
    rows_.push_back(bytes_.append(row));
  }
  later_.push_back(hint);
}

BytesView RowList::pick(Random& random) const {
  const std::size_t nth = random.below(std::min(rows_.size(), kRowsStoredUnseen) + later_.size());
  return rows_[nth < kRowsStoredUnseen ? nth : later_[nth - kRowsStoredUnseen]];
}

std::int64_t RowList::memory() const {
  return bytes_.size() +
         static_cast<std::int64_t>(rows_.size() * sizeof(BytesView) + later_.size() * sizeof(std::uint32_t));
}

}  // namespace regionlab
