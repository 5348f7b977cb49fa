#include "engine/store/mutate.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

#include "engine/store/read/region_scanner.h"

namespace regionlab::store {
namespace {

using Outcome = std::expected<void, Failure>;

std::unexpected<Failure> refuse(Exception exception, std::string message) {
  return std::unexpected(Failure{exception, std::move(message)});
}

Outcome check_size(const RegionStores& region, BytesView row, const Cell& cell) {
  const std::int64_t limit = region.settings().max_cell_size;
  const std::int64_t size = CellView::of(row, cell).data_size() + 4;  // as sent, with its length before it
  if (limit == 0 || size <= limit) return {};
  return refuse(Exception::do_not_retry,
                "Cell with size " + std::to_string(size) + " exceeds limit of " + std::to_string(limit) + " bytes");
}

Outcome check_timestamp(Timestamp timestamp) {
  if (timestamp >= 0) return {};
  return refuse(Exception::illegal_argument, "Timestamp cannot be negative. ts=" + std::to_string(timestamp));
}

Outcome check(const RegionStores& region, const Mutation& mutation) {
  if (region.read_only()) return refuse(Exception::do_not_retry, "region is read only");
  if (mutation.row.empty()) return refuse(Exception::illegal_argument, "Row length is 0");
  if (mutation.row.size() > kMaxRowLength) {
    return refuse(Exception::illegal_argument,
                  "Row length " + std::to_string(mutation.row.size()) + " is > " + std::to_string(kMaxRowLength));
  }
  for (const Cell& cell : mutation.cells) {
    if (region.find(cell.family) == nullptr) return std::unexpected(region.no_such_family(cell.family));
    if (auto valid = check_timestamp(cell.timestamp); !valid) return valid;
    if (auto fits = check_size(region, mutation.row, cell); !fits) return fits;
  }
  return check_timestamp(mutation.row_timestamp);
}

// Reads the row that a mutation is about to change, a column at a time.
struct CurrentRow {
  const RegionStores& region;
  const Bytes& row;
  ReadContext& context;

  // The column's newest version, or with `age` 1 the one before it, and so on.
  std::expected<std::optional<Cell>, Failure> version(const Bytes& family, const Bytes& qualifier,
                                                      std::int32_t age = 0) const {
    Scan scan = Scan::of_row(row);
    scan.columns = {{family, qualifier}};
    scan.versions = age + 1;
    return get(region, scan, context).transform([&](Row found) {
      return std::ssize(found.cells) > age ? std::optional(std::move(found.cells.back())) : std::nullopt;
    });
  }
};

// An empty value counts as an absent one, and can only be tested for equality.
bool holds(const Condition& condition, const std::optional<Cell>& stored) {
  if (!condition.value || condition.value->empty()) {
    return (!stored || stored->value.empty()) == (condition.op != CompareOperator::not_equal);
  }
  return stored && satisfies(*condition.value <=> stored->value, condition.op);
}

// Deleting "the latest version" marks that version's exact timestamp. Asked twice at once, it takes the next one too.
Outcome aim_at_latest_versions(std::vector<Cell>& cells, const CurrentRow& current) {
  std::map<std::pair<BytesView, BytesView>, std::int32_t> already_marked;
  for (Cell& cell : cells) {
    if (cell.type != CellType::delete_version || cell.timestamp != kLatestTimestamp) continue;
    const auto target = current.version(cell.family, cell.qualifier, already_marked[{cell.family, cell.qualifier}]++);
    if (!target) return std::unexpected(target.error());
    if (*target) cell.timestamp = (*target)->timestamp;
  }
  return {};
}

Outcome add_to_counter(Cell& delta, const std::optional<Cell>& stored) {
  std::uint64_t sum = 0;  // unsigned, so that it wraps round as Java's long does
  for (const Cell* cell : {&std::as_const(delta), stored ? &*stored : nullptr}) {
    if (cell == nullptr) continue;
    if (cell->value.size() != 8) {
      return refuse(Exception::do_not_retry,
                    "Field is not a long, it's " + std::to_string(cell->value.size()) + " bytes wide");
    }
    sum += static_cast<std::uint64_t>(bytes_to_long(cell->value));
  }
  delta.value = long_to_bytes(static_cast<std::int64_t>(sum));
  return {};
}

// Turns the cells of an increment or append into the new versions of their columns.
Outcome reckon_deltas(std::vector<Cell>& deltas, MutationKind kind, const CurrentRow& current) {
  std::ranges::stable_sort(deltas, {}, [](const Cell& cell) { return std::tie(cell.family, cell.qualifier); });
  for (Cell& delta : deltas) {
    const auto stored = current.version(delta.family, delta.qualifier);
    if (!stored) return std::unexpected(stored.error());
    if (kind == MutationKind::increment) {
      if (auto added = add_to_counter(delta, *stored); !added) return added;
    }
    if (!*stored) continue;
    const Cell& old = **stored;
    if (kind == MutationKind::append) delta.value.insert(0, old.value);
    delta.timestamp = std::max(current.context.now, std::min(old.timestamp + 1, kLatestTimestamp - 1));
    if (delta.ttl_millis == 0) delta.ttl_millis = old.ttl_millis;
    if (auto fits = check_size(current.region, current.row, delta); !fits) return fits;
  }
  return {};
}

}  // namespace

std::expected<PreparedMutation, Failure> prepare_mutation(const RegionStores& region, const Mutation& mutation,
                                                          ReadContext& context) {
  if (auto valid = check(region, mutation); !valid) return std::unexpected(std::move(valid.error()));
  const CurrentRow current{region, mutation.row, context};

  Timestamp put_time = context.now;
  if (const auto& condition = mutation.condition) {
    const auto stored = current.version(condition->family, condition->qualifier);
    if (!stored) return std::unexpected(stored.error());
    if (!holds(*condition, *stored)) return PreparedMutation{.applied = false, .edit = {mutation.row}};
    // So that the cell that was checked does not hide the new one.
    if (*stored) put_time = std::max(put_time, (*stored)->timestamp);
  }

  PreparedMutation prepared{.edit = {mutation.row, mutation.cells}};
  std::vector<Cell>& cells = prepared.edit.cells;
  if (mutation.kind == MutationKind::remove && cells.empty()) {
    for (const Store& store : region.stores()) {
      cells.push_back(
          {.family = store.family().name, .timestamp = mutation.row_timestamp, .type = CellType::delete_family});
    }
  } else if (mutation.kind != MutationKind::put) {
    const bool is_delta = mutation.kind == MutationKind::increment || mutation.kind == MutationKind::append;
    auto done = is_delta ? reckon_deltas(cells, mutation.kind, current) : aim_at_latest_versions(cells, current);
    if (!done) return std::unexpected(std::move(done.error()));
  }
  for (Cell& cell : cells) {
    if (cell.timestamp == kLatestTimestamp) cell.timestamp = cell.type == CellType::put ? put_time : context.now;
  }
  return prepared;
}

}  // namespace regionlab::store
