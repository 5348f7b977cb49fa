// Regions as they were at one moment, to hold the ledger against.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/store/region_stores.h"
#include "lab/checks/ledger.h"

namespace regionlab {

// Its stores are a snapshot, and reading them disturbs nothing.
struct Exhibit {
  TableIndex table = 0;
  store::RegionStores stores;
  Timestamp clock = 0;
  std::size_t ledger_size = 0;  // later entries are not its to answer for
};

// Finds the exhibit that an entry belongs to. It is asked about every entry, so it searches among numbers first.
class ExhibitIndex {
 public:
  // They must not overlap, and must outlive it.
  explicit ExhibitIndex(std::span<const Exhibit> exhibits);

  const std::vector<const Exhibit*>& in_order() const { return exhibits_; }
  const Exhibit* find(const Ledger::Entry& entry) const;  // or null

 private:
  std::vector<const Exhibit*> exhibits_;
  std::vector<std::uint64_t> starts_, ends_;  // the table, and the first bytes of the key
};

}  // namespace regionlab
