#include "lab/checks/ledger.h"

#include <algorithm>

#include "base/hash.h"

namespace regionlab {

std::uint32_t fingerprint(BytesView value) { return static_cast<std::uint32_t>(hash_bytes(value)); }

bool Ledger::Entry::is_of(const Cell& cell) const {
  return family() == cell.family && column().substr(cell.family.size() + 1) == cell.qualifier;
}

void Ledger::add(const Receipt& receipt, Kind kind, BytesView row, Timestamp timestamp) {
  if (kind != Kind::maybe_written && !terms(receipt.table).has_deletes) edit_terms(receipt.table).has_deletes = true;
  append({.receipt = receipt,
          .timestamp = timestamp,
          .name = names_.append(row),
          .row_length = static_cast<std::uint16_t>(row.size()),
          .kind = kind});
}

void Ledger::add_cell(const Receipt& receipt, BytesView row, const Cell& cell, Timestamp timestamp, bool continues) {
  const std::size_t length = row.size() + cell.family.size() + 1 + cell.qualifier.size();
  char* const name = names_.extend(length);
  char* colon = std::ranges::copy(cell.family, std::ranges::copy(row, name).out).out;
  *colon = ':';
  std::ranges::copy(cell.qualifier, colon + 1);
  append({.receipt = receipt,
          .timestamp = timestamp,
          .name = {name, length},
          .value = fingerprint(cell.value),
          .row_length = static_cast<std::uint16_t>(row.size()),
          .continues = continues});
}

void Ledger::append(Entry entry) {
  const std::uint32_t hash = hash_of(entry.row());
  digest_.add(std::uint64_t{hash} << 32 | entry.value);
  if (is_sampled(hash)) {
    entry.earlier = std::exchange(chains_.edit()[hash % kChains], static_cast<std::uint32_t>(entries_.size() + 1));
  }
  if (entry.kind <= Kind::row_deleted && !entry.continues) ++writes_;
  if (!terms(entry.receipt.table).written) edit_terms(entry.receipt.table).written = true;
  entries_.push_back(entry);
}

std::vector<bool> Ledger::entries_in_use() const {
  std::vector<bool> in_use(entries_.size());
  for (std::uint32_t link : *chains_) {
    for (int hops = 0; link != 0 && hops <= kLongestWalk; ++hops, link = entries_[link - 1].earlier) {
      in_use[link - 1] = true;
    }
  }
  // The last entry before a family began tells when that was.
  for (const Terms& table : *terms_) {
    for (const auto& [name, family] : table.families) {
      if (family.since > 0) in_use[family.since - 1] = true;
    }
  }
  return in_use;
}

std::vector<std::uint32_t> Ledger::drop(std::span<const std::uint32_t> heirs) {
  const AppendLog<Entry, 1024> old_entries = std::exchange(entries_, {});
  const SharedBytes old_names = std::exchange(names_, {});  // which the old entries point into
  std::vector<std::uint32_t> places(heirs.size() + 1), inherited(heirs.size());
  std::vector<bool> inherits(heirs.size());
  const auto relinked = [&](std::uint32_t link) { return link != 0 && heirs[link - 1] == 0 ? places[link] : 0; };
  for (std::size_t index = 0; index < heirs.size(); ++index) {
    Entry entry = old_entries[index];
    if (heirs[index] != 0) {
      inherited[heirs[index]] += entry.dropped_writes + (entry.continues ? 0 : 1);
      inherits[heirs[index]] = true;
      ++dropped_;
    } else {
      entry.name = names_.append(entry.name);
      entry.earlier = relinked(entry.earlier);
      entry.dropped_writes += inherited[index];
      entry.is_heir = entry.is_heir || inherits[index];
      entries_.push_back(entry);
    }
    places[index + 1] = static_cast<std::uint32_t>(entries_.size());
  }
  for (std::uint32_t& link : chains_.edit()) link = relinked(link);
  for (Terms& table : terms_.edit()) {
    for (auto& [name, family] : table.families) family.since = places[family.since];
  }
  return places;
}

Ledger::Terms& Ledger::edit_terms(TableIndex table) {
  std::vector<Terms>& all = terms_.edit();
  all.resize(std::max<std::size_t>(all.size(), table + 1));
  return all[table];
}

void Ledger::take_up(TableIndex table, const TableDescriptor& descriptor) {
  auto& families = edit_terms(table).families;
  std::erase_if(families, [&](const auto& known) { return descriptor.family(known.first) == nullptr; });
  for (const FamilyDescriptor& family : descriptor.families) {
    Terms::Family& known = families.try_emplace(family.name, Terms::Family{.since = entries_.size()}).first->second;
    known.shortest_ttl_seconds = std::min(known.shortest_ttl_seconds, family.ttl_seconds);
  }
}

bool Ledger::is_owed(std::size_t index, Timestamp now) const {
  const Entry& entry = entries_[index];
  const auto& families = terms(entry.receipt.table).families;
  const auto family = families.find(entry.family());
  if (family == families.end() || index < family->second.since) return false;
  const std::int32_t ttl = family->second.shortest_ttl_seconds;
  return ttl == kForever || entry.timestamp > now - std::int64_t{ttl} * 1000;
}

}  // namespace regionlab
