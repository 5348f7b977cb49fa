#include "lab/checks/audit.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include "engine/protocol/nodes.h"
#include "engine/store/read/region_scanner.h"

namespace regionlab {
namespace {

using Entry = Ledger::Entry;
using Kind = Ledger::Kind;

// Rows and columns are known here by 64-bit hashes. The maps are only looked up, never gone through.
template <typename Value>
using HashMap = absl::flat_hash_map<std::uint64_t, Value>;

// The maps outgrow the processor's caches. So this has a few keys fetched at once, and only then calls `use` for each.
template <typename Job, typename Use>
class Prefetcher {
 public:
  explicit Prefetcher(Use use) : use_(std::move(use)) {}

  void add(const auto& map, std::uint64_t key, const Job& job) {
    map.prefetch(key);
    waiting_[count_++] = {key, job};
    if (count_ == waiting_.size()) finish();
  }
  void finish() {
    for (const auto& [key, job] : std::span(waiting_).first(std::exchange(count_, 0))) use_(key, job);
  }

 private:
  Use use_;
  std::array<std::pair<std::uint64_t, Job>, 16> waiting_;
  std::size_t count_ = 0;
};

template <typename Job>
auto prefetching(auto use) {
  return Prefetcher<Job, decltype(use)>(std::move(use));
}

class Auditor {
 public:
  Auditor(const Ledger& ledger, std::span<const Exhibit> exhibits) : ledger_(ledger), exhibits_(exhibits) {}

  std::expected<AuditResult, Failure> run() {
    for (const Exhibit* exhibit : exhibits_.in_order()) {
      if (const auto failure = read(*exhibit)) return std::unexpected(*failure);
    }
    go_through_ledger();
    for (const Suspect& suspect : suspects_) judge(suspect);
    std::ranges::stable_sort(result_.lost, {}, &LostWrite::write);
    const auto repeats = std::ranges::unique(result_.lost, {}, &LostWrite::write);
    result_.lost.erase(repeats.begin(), repeats.end());
    return std::move(result_);
  }

 private:
  // The newest version of a column, and the last acknowledged write that is just like it.
  struct Held {
    Timestamp timestamp = 0;
    std::uint32_t value = 0;
    const Entry* source = nullptr;
  };
  struct RowHistory {
    bool maybe_written = false;
    bool maybe_deleted = false;
    std::optional<std::uint32_t> deletion;  // the one that reaches furthest
  };
  struct Suspect {
    std::uint32_t write = 0, entry = 0;
    const Exhibit* exhibit = nullptr;
    const Held* held = nullptr;
  };

  std::optional<Failure> read(const Exhibit& exhibit) {
    constexpr std::int64_t kRowsAtOnce = 64;
    store::ReadContext context{.now = exhibit.clock};
    auto scanner = store::RegionScanner::open(exhibit.stores, {}, context);
    if (!scanner) return scanner.error();
    Bytes name;
    auto cells = prefetching<Held>([&](std::uint64_t column, const Held& held) { held_[column] = held; });
    for (bool more = true; more; context.disk_reads.clear()) {
      const auto page = scanner->next({.results = kRowsAtOnce}, context);
      if (!page) return page.error();
      for (const Row& row : page->results) {
        for (const Cell& cell : row.cells) {
          name.assign(row.key).append(cell.family).append(1, ':').append(cell.qualifier);
          cells.add(held_, hash_of_name(exhibit.table, name, row.key.size()),
                    {cell.timestamp, fingerprint(cell.value)});
        }
      }
      more = !page->exhausted;
    }
    cells.finish();
    return std::nullopt;
  }

  void go_through_ledger() {
    auto cells = prefetching<Suspect>([&](std::uint64_t column, const Suspect& cell) { look_for(column, cell); });
    std::uint32_t write = 0;
    for (std::uint32_t index = 0; index < ledger_.entries().size(); ++index) {
      const Entry& entry = ledger_.entries()[index];
      if (!entry.continues) write = index;
      const Exhibit* exhibit = exhibits_.find(entry);
      if (exhibit == nullptr) continue;
      const bool is_due = index < exhibit->ledger_size;
      if (is_due && entry.kind <= Kind::row_deleted) result_.writes += entry.dropped_writes + (entry.continues ? 0 : 1);
      if (entry.kind == Kind::cell) {
        cells.add(held_, entry.column_hash(), {write, index, exhibit});
      } else {
        note_in_history(index, entry);
      }
    }
    cells.finish();
  }

  void look_for(std::uint64_t column, Suspect cell) {
    const Entry& entry = ledger_.entries()[cell.entry];
    const auto found = held_.find(column);
    Held* held = found == held_.end() ? nullptr : &found->second;
    if (held != nullptr && held->timestamp > entry.timestamp) return;
    const bool is_held = held != nullptr && held->timestamp == entry.timestamp && held->value == entry.value;
    if (is_held && (held->source == nullptr || held->source->receipt.sequence <= entry.receipt.sequence)) {
      held->source = &entry;
    }
    cell.held = held;
    const bool is_due = cell.entry < cell.exhibit->ledger_size;
    if (is_due && (!is_held || ledger_.terms(cell.exhibit->table).has_deletes)) suspects_.push_back(cell);
  }

  void note_in_history(std::uint32_t index, const Entry& entry) {
    RowHistory& history = histories_[entry.row_hash()];
    history.maybe_written |= entry.kind == Kind::maybe_written;
    history.maybe_deleted |= entry.kind == Kind::maybe_deleted;
    if (entry.kind != Kind::row_deleted) return;
    if (!history.deletion || ledger_.entries()[*history.deletion].timestamp <= entry.timestamp)
      history.deletion = index;
  }

  void judge(const Suspect& suspect) {
    if (!ledger_.is_owed(suspect.entry, suspect.exhibit->clock)) return;
    const Entry& entry = ledger_.entries()[suspect.entry];
    const Held* held = suspect.held;
    const auto known = histories_.find(entry.row_hash());
    const RowHistory history = known == histories_.end() ? RowHistory{} : known->second;
    const Entry* deletion = history.deletion ? &ledger_.entries()[*history.deletion] : nullptr;
    const bool deleted = deletion != nullptr && deletion->timestamp >= entry.timestamp;
    const std::optional<Timestamp> found = held != nullptr ? std::optional(held->timestamp) : std::nullopt;

    if (found != entry.timestamp) {
      if (!deleted && !history.maybe_deleted) result_.lost.push_back({suspect.write, suspect.entry, found});
      return;
    }
    // Of writes that share a timestamp the last wins, and that can be told only if the ledger has them all.
    if (history.maybe_written || ledger_.terms(entry.receipt.table).has_unlisted_cells) return;
    if (held->value != entry.value) {
      const bool beaten = held->source != nullptr && (held->source->receipt.sequence >= entry.receipt.sequence ||
                                                      held->source->receipt.time > entry.receipt.time);
      if (!beaten && !deleted && !history.maybe_deleted) result_.lost.push_back({suspect.write, suspect.entry, found});
    } else if (deleted && held->source == &entry && *history.deletion > suspect.entry &&
               *history.deletion < suspect.exhibit->ledger_size &&
               deletion->receipt.sequence > entry.receipt.sequence) {
      result_.lost.push_back({*history.deletion, *history.deletion, found});
    }
  }

  const Ledger& ledger_;
  ExhibitIndex exhibits_;
  HashMap<Held> held_;
  HashMap<RowHistory> histories_;
  std::vector<Suspect> suspects_;
  AuditResult result_;
};

}  // namespace

std::expected<AuditResult, Failure> audit(const Ledger& ledger, std::span<const Exhibit> exhibits) {
  return Auditor(ledger, exhibits).run();
}

bool is_within(const Ledger::Receipt& receipt, const Scope& scope, Time from, Time to) {
  const Series series{receipt.client, node_of(Role::server, receipt.server), receipt.table, Operation::put};
  return receipt.time >= from && receipt.time < to && scope.includes(series);
}

std::int64_t count_overwritten_rows(const Ledger& ledger, const Scope& scope, Time from, Time to) {
  HashMap<bool> counted_columns, counted_rows;
  auto cells = prefetching<const Entry*>([&](std::uint64_t key, const Entry* entry) {
    const auto [column, is_first] = counted_columns.try_emplace(key, false);
    if ((is_first && !entry->is_heir) || column->second || !is_within(entry->receipt, scope, from, to)) return;
    column->second = counted_rows[entry->row_hash()] = true;
  });
  for (const Entry& entry : ledger.entries()) {
    if (entry.kind == Kind::cell) cells.add(counted_columns, entry.column_hash(), &entry);
  }
  cells.finish();
  return std::ssize(counted_rows);
}

}  // namespace regionlab
