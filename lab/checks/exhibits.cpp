#include "lab/checks/exhibits.h"

#include <algorithm>

namespace regionlab {
namespace {

constexpr std::size_t kBytesInMark = 6;

// Marks are in the order of tables and rows, though several rows may share one.
std::uint64_t mark_of(TableIndex table, BytesView row) {
  std::uint64_t mark = table;
  for (std::size_t at = 0; at < kBytesInMark; ++at) {
    mark = mark << 8U | (at < row.size() ? static_cast<unsigned char>(row[at]) : 0U);
  }
  return mark;
}

std::pair<TableIndex, BytesView> start_of(const Exhibit* exhibit) {
  return {exhibit->table, exhibit->stores.info().start_key};
}

}  // namespace

ExhibitIndex::ExhibitIndex(std::span<const Exhibit> exhibits) {
  for (const Exhibit& exhibit : exhibits) exhibits_.push_back(&exhibit);
  std::ranges::stable_sort(exhibits_, {}, start_of);
  for (const Exhibit* exhibit : exhibits_) {
    const RegionInfo& region = exhibit->stores.info();
    starts_.push_back(mark_of(exhibit->table, region.start_key));
    ends_.push_back(mark_of(exhibit->table, region.end_key.empty() ? Bytes(kBytesInMark, '\xFF') : region.end_key));
  }
}

const Exhibit* ExhibitIndex::find(const Ledger::Entry& entry) const {
  const TableIndex table = entry.receipt.table;
  const std::uint64_t mark = mark_of(table, entry.row());
  const auto begun = static_cast<std::size_t>(std::ranges::upper_bound(starts_, mark) - starts_.begin());
  if (begun == 0 || mark > ends_[begun - 1]) return nullptr;
  if (mark > starts_[begun - 1] && mark < ends_[begun - 1]) return exhibits_[begun - 1];

  const auto after = std::ranges::upper_bound(exhibits_, std::pair(table, entry.row()), {}, start_of);
  if (after == exhibits_.begin()) return nullptr;
  const Exhibit* exhibit = *(after - 1);
  return exhibit->table == table && exhibit->stores.info().contains(entry.row()) ? exhibit : nullptr;
}

}  // namespace regionlab
