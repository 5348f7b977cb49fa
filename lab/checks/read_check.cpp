#include "lab/checks/read_check.h"

#include <algorithm>

namespace regionlab {
namespace {

using Entry = Ledger::Entry;
using Kind = Ledger::Kind;

// Whether the row's history may hold such an entry.
bool may_have(const Ledger& ledger, const RowRead& read, auto&& matches) {
  bool found = false;
  const bool complete = ledger.visit_history(read.table, read.row, [&](std::size_t index, const Entry& entry) {
    found = matches(index, entry);
    return !found;
  });
  return found || !complete;
}

Text describe(const Cell& cell) {
  return describe_version(cell.family + ':' + cell.qualifier, cell.timestamp) +
         text(" with the value '{:.40}'", "，值为 '{:.40}'", to_string_binary(cell.value));
}

std::optional<ReadFault> misses_write(const Ledger& ledger, const RowRead& read, std::size_t index) {
  const Entry& write = ledger.entries()[index];
  const auto seen = std::ranges::find_if(read.cells, [&](const Cell& cell) { return write.is_of(cell); });
  if ((seen != read.cells.end() && seen->timestamp >= write.timestamp) || !ledger.is_owed(index, read.clock)) return {};
  const auto deletes_it = [&](std::size_t, const Entry& entry) {
    return entry.kind == Kind::maybe_deleted || (entry.kind == Kind::row_deleted && entry.timestamp >= write.timestamp);
  };
  if (ledger.terms(read.table).has_deletes && may_have(ledger, read, deletes_it)) return {};
  return ReadFault{.lacks_a_cell = true,
                   .expected = describe_version(write.column(), write.timestamp),
                   .actual = seen == read.cells.end() ? Text{"nothing", "空"} : describe(*seen)};
}

std::optional<ReadFault> misses_delete(const Ledger& ledger, const RowRead& read, std::size_t index) {
  const Entry& marker = ledger.entries()[index];
  const auto seen =
      std::ranges::find_if(read.cells, [&](const Cell& cell) { return cell.timestamp <= marker.timestamp; });
  if (seen == read.cells.end() || ledger.terms(read.table).has_unlisted_cells) return {};
  // Once a major compaction has dropped the marker, an old timestamp can be written again.
  const auto rewrites_it = [&](std::size_t other, const Entry& entry) {
    return entry.kind == Kind::maybe_written || (entry.kind == Kind::cell && entry.timestamp == seen->timestamp &&
                                                 (other > index || entry.receipt.sequence > marker.receipt.sequence));
  };
  if (may_have(ledger, read, rewrites_it)) return {};
  return ReadFault{.expected = {"nothing, as the row was deleted", "空（该行已删除）"}, .actual = describe(*seen)};
}

std::optional<ReadFault> is_out_of_date(const Ledger& ledger, const RowRead& read) {
  std::optional<std::size_t> latest;
  ledger.visit_history(read.table, read.row, [&](std::size_t index, const Entry& entry) {
    if (entry.kind <= Kind::row_deleted && entry.receipt.time < read.sent) latest = index;
    return !latest;
  });
  if (!latest) return {};
  const Entry& entry = ledger.entries()[*latest];
  const bool from_elsewhere = entry.receipt.server != read.server.number;
  // What did not survive the region's opening, or a deposed server's memory, is for the durability audit to count.
  if (entry.receipt.time < read.region_opened || (from_elsewhere && !entry.is_durable())) return {};
  auto fault = entry.kind == Kind::cell ? misses_write(ledger, read, *latest) : misses_delete(ledger, read, *latest);
  if (fault && from_elsewhere) fault->kind = ReadFault::Kind::stale;
  return fault;
}

std::optional<ReadFault> is_made_up(const Ledger& ledger, const RowRead& read) {
  if (read.cells.empty() || ledger.terms(read.table).has_unlisted_cells) return {};
  const Cell& cell = read.cells.front();
  const std::uint32_t value = fingerprint(cell.value);
  const auto wrote_it = [&](std::size_t, const Entry& entry) {
    return entry.kind == Kind::maybe_written ||
           (entry.kind == Kind::cell && entry.timestamp == cell.timestamp && entry.value == value && entry.is_of(cell));
  };
  if (may_have(ledger, read, wrote_it)) return {};
  return ReadFault{.expected = {"a cell that a client has written", "某个客户端写入过的单元格"},
                   .actual = describe(cell)};
}

}  // namespace

std::optional<ReadFault> judge_read(const Ledger& ledger, const RowRead& read) {
  return is_out_of_date(ledger, read).or_else([&] { return is_made_up(ledger, read); });
}

Text describe_version(BytesView column, Timestamp timestamp) {
  return text("{:.60} at timestamp {}", "{:.60}（时间戳 {}）", to_string_binary(column), timestamp);
}

}  // namespace regionlab
