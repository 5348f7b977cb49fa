#include "lab/scenario/load.h"

#include <algorithm>

#include "base/errors.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

constexpr Duration kLoanPeriod = 100_ms;

[[noreturn]] void fail(const WorkloadSpec& spec, const Text& why) {
  throw InputError(text("{}: workload '{}': {}", "{}：负载 '{}'：{}", spec.place, spec.name, why));
}

TableIndex find_table(const WorkloadSpec& spec, const TableName& table, const Metrics& metrics, const Ledger& ledger) {
  std::vector<std::string> names;
  TableIndex found = 0;
  const auto tables = static_cast<TableIndex>(metrics.tables().size());
  for (TableIndex index = 0; index < tables; ++index) {
    if (!ledger.knows(index)) continue;
    if (metrics.tables()[index] == table) return index;
    names.push_back(metrics.tables()[index]);
    found = index;
  }
  if (table.empty() && names.size() == 1) return found;
  if (table.empty() && !names.empty()) fail(spec, Text{"It needs a `table`.", "缺少 `table`。"} + suggest({}, names));
  fail(spec, text("There is no table '{}' when it starts. Create it in `setup`.",
                  "负载开始时表 '{}' 不存在，请在 `setup` 中创建。", table) +
                 did_you_mean(table, names));
}

void require_family(const WorkloadSpec& spec, const Bytes& family, TableIndex table, const Metrics& metrics,
                    const Ledger& ledger) {
  if (ledger.terms(table).families.contains(family)) return;
  std::vector<std::string> families;
  for (const auto& [name, terms] : ledger.terms(table).families) families.push_back(name);
  fail(spec, text("The table '{}' has no family '{}'.", "表 '{}' 没有列族 '{}'。", metrics.tables()[table], family) +
                 suggest(family, families));
}

std::vector<Target> targets_of(const WorkloadSpec& spec, const Metrics& metrics, const Ledger& ledger) {
  std::vector<Target> targets;
  for (const PutSpec& put : spec.puts) {
    // One that only asks queries need not name a table of its own.
    const bool only_asks = put.table.empty() && std::ranges::max(spec.mix) == 0 && spec.preload == 0;
    const TableIndex table =
        find_table(spec, only_asks ? spec.queries[0]->steps.back().table : put.table, metrics, ledger);
    for (const ColumnSpec& column : put.columns) {
      if (!column.family.empty()) require_family(spec, column.family, table, metrics, ledger);
    }
    targets.push_back({metrics.tables()[table], table, ledger.terms(table).families.begin()->first});
  }
  return targets;
}

QueryRunner::Tables tables_of_queries(const WorkloadSpec& spec, const Metrics& metrics, const Ledger& ledger) {
  QueryRunner::Tables all;
  for (const auto& query : spec.queries) {
    std::vector<QueryRunner::Table>& tables = all.emplace_back();
    for (const QueryStep& step : query->steps) {
      const TableIndex table = find_table(spec, step.table, metrics, ledger);
      tables.push_back({metrics.tables()[table], table});
    }
    for (const Column& column : query->options.columns) {
      require_family(spec, column.family, tables.back().index, metrics, ledger);
    }
  }
  return all;
}

bool borrows_records(const WorkloadSpec& spec) {
  return std::ranges::any_of(spec.queries, [](const auto& query) { return query->is_borrowed; });
}

void lend(NodeId node, const RowList& rows, World& world) {
  const WorkloadSpec& spec = world.process<Workload>(node).spec();
  if (spec.borrows_rows) world.post(node, Workload::Borrow{rows});
  for (std::size_t index = 0; index < spec.queries.size(); ++index) {
    const QuerySpec& query = *spec.queries[index];
    if (!query.is_borrowed) continue;
    const auto& writer = world.process<Workload>(node_of(Role::workload, query.writer + 1));
    world.post(node, Workload::BorrowRecords{index, writer.records().books()[query.book]});
  }
}

}  // namespace

Load::Load(const Scenario& scenario, World& world) {
  for (const auto& spec : scenario.workloads) {
    const NodeId node =
        world.add_process(Role::workload, world.add_host(), std::make_shared<Workload>(spec, world.seed()));
    world.give_name(node, spec->name);
  }
}

std::vector<Target> Load::start_preload(NodeId node, Timestamp until, World& world, const Metrics& metrics,
                                        const Ledger& ledger) {
  std::vector<Target> targets = targets_of(world.process<Workload>(node).spec(), metrics, ledger);
  world.post(node, Workload::Preload{targets, until});
  return targets;
}

void Load::start_clock(const World& world) {
  for (const NodeId node : world.nodes(Role::workload)) {
    starts_[node] = world.now() + world.process<Workload>(node).spec().during.from;
  }
}

void Load::plan_loan(Time now) { next_loan_ = now + kLoanPeriod; }

Time Load::next_time() const {
  Time next = next_loan_;
  for (const auto& [node, start] : starts_) next = std::min(next, start);
  return next;
}

void Load::start_due(World& world, const Metrics& metrics, const Ledger& ledger) {
  if (next_loan_ <= world.now()) lend_rows(world, ledger);
  for (auto& [node, start] : starts_) {
    if (start > world.now()) continue;
    // One that has been crashed before its start begins once it is back.
    start = world.is_running(node) ? Time::forever() : world.now() + 1_s;
    if (!world.is_running(node)) continue;
    const WorkloadSpec& spec = world.process<Workload>(node).spec();
    std::vector<Target> targets = targets_of(spec, metrics, ledger);
    if (spec.borrows_rows || borrows_records(spec)) {
      borrowers_[node] = targets.front().index;
      if (!rows_.contains(targets.front().index)) {
        rows_.clear();
        entries_seen_ = 0;
      }
      lend_rows(world, ledger);
    }
    world.post(node, Workload::Begin{std::move(targets), tables_of_queries(spec, metrics, ledger)});
  }
}

void Load::lend_rows(World& world, const Ledger& ledger) {
  next_loan_ = Time::forever();
  for (const auto& [node, table] : borrowers_) rows_.try_emplace(table);
  for (; entries_seen_ < ledger.entries().size(); ++entries_seen_) {
    const Ledger::Entry& entry = ledger.entries()[entries_seen_];
    const auto rows = rows_.find(entry.receipt.table);
    if (rows != rows_.end() && entry.kind == Ledger::Kind::cell && !entry.continues) rows->second.add(entry.row());
  }
  for (const auto& [node, table] : borrowers_) lend(node, rows_[table], world);
}

std::size_t Load::entries_done_with(const World& world) const {
  for (const auto& [node, start] : starts_) {
    const WorkloadSpec& spec = world.process<Workload>(node).spec();
    if (start != Time::forever() && (spec.borrows_rows || borrows_records(spec))) return 0;
  }
  return borrowers_.empty() ? SIZE_MAX : entries_seen_;
}

void Load::note_dropped(std::size_t entries) {
  if (!borrowers_.empty()) entries_seen_ -= entries;
}

std::int64_t Load::memory(const World& world) const {
  std::int64_t bytes = 0;
  for (const NodeId node : world.nodes(Role::workload)) {
    if (!borrowers_.contains(node)) bytes += world.process<Workload>(node).memory();
  }
  for (const auto& [table, rows] : rows_) bytes += rows.memory();
  return bytes;
}

}  // namespace regionlab
