// Every write that a client was told had succeeded, and every one whose fate it never learned. Copies share the
// ledger. It keeps a fingerprint of each value, not the value, and only grows unless it is thinned (thinning.h).
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/append_log.h"
#include "base/hash.h"
#include "base/shared_bytes.h"
#include "engine/model/schema.h"
#include "lab/journal/metrics.h"

namespace regionlab {

std::uint32_t fingerprint(BytesView value);
// Stands for a row, or for a row and a column, in tables that are only looked up.
inline std::uint64_t hash_of_name(TableIndex table, BytesView name, std::size_t row_length) {
  return hash_bytes(name, std::uint64_t{table} << 16U | row_length);
}

class Ledger {
 public:
  enum class Kind : std::uint8_t {
    cell,
    row_deleted,    // up to the timestamp
    maybe_written,  // so the row may hold cells that are not in the ledger
    maybe_deleted,  // so it may lack some that are; also stands for deleting less than a row, and for a cell's own TTL
  };

  // What the cells of one write have in common.
  struct Receipt {
    Time time;
    NodeId client;
    std::uint32_t sequence = 0;
    std::uint16_t server = 0;  // its number
    TableIndex table = 0;
    Durability durability = Durability::sync_wal;
  };

  struct Entry {
    Receipt receipt;
    Timestamp timestamp = 0;
    BytesView name;  // the row, then "family:qualifier"
    std::uint32_t value = 0;
    std::uint32_t earlier = 0;         // in its chain, plus one; 0: none
    std::uint32_t dropped_writes = 0;  // that it stands for
    std::uint16_t row_length = 0;
    Kind kind = Kind::cell;
    bool continues : 1 = false;  // the write of the entry before it
    bool is_heir : 1 = false;    // of an entry that was dropped

    BytesView row() const { return name.substr(0, row_length); }
    BytesView column() const { return name.substr(row_length); }
    BytesView family() const { return column().substr(0, column().find(':')); }
    std::uint64_t row_hash() const { return hash_of_name(receipt.table, row(), row_length); }
    std::uint64_t column_hash() const { return hash_of_name(receipt.table, name, row_length); }
    bool is_of(const Cell& cell) const;
    bool is_durable() const { return receipt.durability >= Durability::sync_wal; }
  };

  // What a table has promised to keep.
  struct Terms {
    struct Family {
      std::size_t since = 0;  // earlier entries went with a table or family that was dropped, emptied or restored
      std::int32_t shortest_ttl_seconds = kForever;
    };
    std::map<Bytes, Family, std::less<>> families;
    bool written = false;
    bool has_deletes = false;
    bool has_unlisted_cells = false;  // from a snapshot, or from a bulk load that is not yet acknowledged
  };

  void add(const Receipt& receipt, Kind kind, BytesView row, Timestamp timestamp = 0);
  void add_cell(const Receipt& receipt, BytesView row, const Cell& cell, Timestamp timestamp, bool continues);

  void take_up(TableIndex table, const TableDescriptor& descriptor);
  void release(TableIndex table) { edit_terms(table).families.clear(); }
  void expect_unlisted_cells(TableIndex table) { edit_terms(table).has_unlisted_cells = true; }

  // Marks the entries that others than the audit may yet ask for, such as those that visit_history() can reach.
  std::vector<bool> entries_in_use() const;
  // Leaves out each entry that has an heir: the index of a later one, which stays, and counts it from now on. Returns
  // for each old index, and for the end, how many entries have stayed before it.
  std::vector<std::uint32_t> drop(std::span<const std::uint32_t> heirs);

  const AppendLog<Entry, 1024>& entries() const { return entries_; }
  // Whether a region of the table has opened since it was last dropped.
  bool knows(TableIndex table) const { return table < terms_->size() && !terms(table).families.empty(); }
  const Terms& terms(TableIndex table) const { return (*terms_)[table]; }
  // Whether its table still owes this cell, deletes aside.
  bool is_owed(std::size_t index, Timestamp now) const;
  std::int64_t writes() const { return writes_; }  // those that were acknowledged
  const Digest& digest() const { return digest_; }
  std::int64_t memory() const { return names_.size() + static_cast<std::int64_t>(entries_.size() * sizeof(Entry)); }

  // At first the history of every row can be looked up. In a long run only that of one row in sixteen can.
  bool is_sampled(BytesView row) const { return is_sampled(hash_of(row)); }
  // Calls `visit(index, entry)` for a sampled row, newest first, while that returns true. Gives up, and returns false,
  // when the history is too long to go through.
  bool visit_history(TableIndex table, BytesView row, auto&& visit) const {
    std::uint32_t link = (*chains_)[hash_of(row) % kChains];
    for (int hops = 0; link != 0; link = entries_[link - 1].earlier) {
      if (++hops > kLongestWalk) return false;
      const Entry& entry = entries_[link - 1];
      if (entry.receipt.table == table && entry.row() == row && !visit(link - 1, entry)) break;
    }
    return true;
  }

 private:
  static constexpr std::size_t kChains = 1 << 16;
  static constexpr int kLongestWalk = 200;
  static constexpr std::size_t kFullySampledEntries = 100'000;

  static std::uint32_t hash_of(BytesView row) { return fingerprint(row); }
  bool is_sampled(std::uint32_t hash) const {
    return entries_.size() + dropped_ < kFullySampledEntries || hash >> 28 == 0;
  }
  void append(Entry entry);
  Terms& edit_terms(TableIndex table);

  AppendLog<Entry, 1024> entries_;
  SharedBytes names_;
  // A map of rows would be slow to copy. Instead each entry links to the last one whose row hashed alike.
  Cow<std::vector<std::uint32_t>> chains_{std::vector<std::uint32_t>(kChains)};
  Cow<std::vector<Terms>> terms_;
  std::int64_t writes_ = 0;
  std::size_t dropped_ = 0;
  Digest digest_;
};

}  // namespace regionlab
