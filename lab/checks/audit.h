// Compares the ledger with what regions really hold. A write is lost if its column holds nothing as new, unless it has
// expired or may have been deleted. A delete is lost if what it removed is back.
#pragma once

#include <cstdint>
#include <expected>
#include <span>
#include <vector>

#include "lab/checks/exhibits.h"

namespace regionlab {

struct LostWrite {
  std::uint32_t write = 0;         // the index of its first entry
  std::uint32_t entry = 0;         // the one that is missing
  std::optional<Timestamp> found;  // the newest version that the column holds
};

struct AuditResult {
  std::int64_t writes = 0;      // that the regions had to answer for
  std::vector<LostWrite> lost;  // in order, each once
};

// No two exhibits may overlap. Fails if a store file is damaged.
std::expected<AuditResult, Failure> audit(const Ledger& ledger, std::span<const Exhibit> exhibits);

// How many rows had a column written again by a write of this scope and time. A thinned ledger can tell that
// only of whole tables, from time zero on.
std::int64_t count_overwritten_rows(const Ledger& ledger, const Scope& scope, Time from, Time to);

bool is_within(const Ledger::Receipt& receipt, const Scope& scope, Time from, Time to);

}  // namespace regionlab
