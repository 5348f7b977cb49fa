#include "lab/checks/atomicity_check.h"

#include <algorithm>
#include <bit>

#include "lab/checks/finding.h"
#include "lab/checks/read_check.h"

namespace regionlab {
namespace {

constexpr std::size_t kMostColumns = 64;

constexpr std::uint64_t bit(std::size_t position) { return std::uint64_t{1} << position; }

}  // namespace

std::optional<std::size_t> AtomicityCheck::position_of(const Cell& cell) const {
  const auto found = std::ranges::find_if(columns_, [&](const KnownColumn& column) { return column.is_of(cell); });
  return found == columns_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - columns_.begin()));
}

void AtomicityCheck::hear(const Mutation& mutation) {
  if (given_up_ || mutation.cells.empty()) return;
  std::uint64_t written = 0;
  bool one_timestamp = mutation.kind == MutationKind::put;
  for (const Cell& cell : mutation.cells) {
    if (cell.type != CellType::put || cell.ttl_millis != 0) return give_up();
    one_timestamp &= cell.timestamp == mutation.cells.front().timestamp;
    if (const auto position = position_of(cell)) {
      written |= bit(*position);
    } else if (columns_.size() < kMostColumns) {
      written |= bit(columns_.size());
      columns_.push_back({cell.family, cell.qualifier});
    }
  }
  for (std::uint64_t left = written; left != 0; left &= left - 1) {
    const auto position = static_cast<std::size_t>(std::countr_zero(left));
    columns_[position].companions &= one_timestamp ? written & ~bit(position) : 0;
    has_companions_ |= columns_[position].companions != 0;
  }
}

std::optional<Text> AtomicityCheck::judge(std::span<const Cell> cells) const {
  std::vector<const Cell*> newest(columns_.size());
  for (const Cell& cell : cells) {
    const auto position = position_of(cell);
    if (position && newest[*position] == nullptr) newest[*position] = &cell;
  }
  const auto version = [&](std::size_t position, Timestamp timestamp) {
    return describe_version(columns_[position].family + ':' + columns_[position].qualifier, timestamp);
  };
  for (std::size_t seen = 0; seen < columns_.size(); ++seen) {
    if (newest[seen] == nullptr) continue;
    const Timestamp timestamp = newest[seen]->timestamp;
    for (std::size_t other = 0; other < columns_.size(); ++other) {
      const Cell* companion = newest[other];
      if ((columns_[seen].companions & bit(other)) == 0 ||
          (companion != nullptr && companion->timestamp >= timestamp)) {
        continue;
      }
      return text("beside {}, {}", "读到了 {}，与之同时写入的列却不符：{}", version(seen, timestamp),
                  mismatch(version(other, timestamp),
                           companion == nullptr ? Text{"nothing", "空"} : version(other, companion->timestamp)));
    }
  }
  return std::nullopt;
}

}  // namespace regionlab
