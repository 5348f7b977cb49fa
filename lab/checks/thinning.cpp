#include "lab/checks/thinning.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

namespace regionlab {
namespace {

// The lowest sequence id that is only in a memstore; 0 if the region has no file at all.
SequenceId first_unflushed(const store::RegionStores& stores) {
  SequenceId first = store::kLatestSequenceId;
  bool has_files = false;
  for (const store::Store& store : stores.stores()) {
    first = std::min(first, store.lowest_unflushed_sequence_id().value_or(first));
    has_files |= !store.files().empty();
  }
  return has_files ? first : 0;
}

}  // namespace

// It goes from the newest write to the oldest, so the first flushed entry of a column is the heir of all the others.
std::vector<std::uint32_t> find_heirs(const Ledger& ledger, std::size_t end, std::span<const Exhibit> regions,
                                      std::span<const std::uint32_t> lost) {
  struct Heir {
    std::uint32_t index = 0;
    Timestamp timestamp = 0;
  };
  const auto& entries = ledger.entries();
  std::vector<std::uint32_t> heirs(entries.size());
  std::vector<SequenceId> unflushed;
  for (const Exhibit& region : regions) unflushed.push_back(first_unflushed(region.stores));
  if (std::ranges::all_of(unflushed, [](SequenceId first) { return first == 0; })) return heirs;

  const ExhibitIndex index(regions);
  const auto is_flushed = [&](const Ledger::Entry& write) {
    const Exhibit* region = write.kind <= Ledger::Kind::row_deleted ? index.find(write) : nullptr;
    return region != nullptr && write.receipt.sequence < unflushed[static_cast<std::size_t>(region - regions.data())];
  };
  const std::vector<bool> in_use = ledger.entries_in_use();
  absl::flat_hash_map<std::uint64_t, Heir> by_column;
  for (auto write = static_cast<std::uint32_t>(entries.size()); write > 0;) {
    const std::uint32_t write_end = write--;
    while (write > 0 && entries[write].continues) --write;
    if (!is_flushed(entries[write]) || std::ranges::binary_search(lost, write)) continue;
    bool can_go = write_end <= end;
    for (std::uint32_t at = write; at < write_end; ++at) {
      const Heir& heir =
          by_column.try_emplace(entries[at].column_hash(), Heir{at, entries[at].timestamp}).first->second;
      // The loss of an unlogged heir would be excused, so it cannot stand for a logged write.
      const bool is_as_durable = entries[heir.index].is_durable() || !entries[at].is_durable();
      can_go =
          can_go && heir.index >= write_end && heir.timestamp > entries[at].timestamp && is_as_durable && !in_use[at];
      heirs[at] = heir.index;
    }
    if (!can_go) std::fill(heirs.begin() + write, heirs.begin() + write_end, 0);
  }
  return heirs;
}

}  // namespace regionlab
