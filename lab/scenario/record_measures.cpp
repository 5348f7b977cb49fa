#include "lab/scenario/record_measures.h"

#include <algorithm>
#include <set>

#include "engine/server/region.h"
#include "engine/store/read/region_scanner.h"
#include "lab/scenario/run.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

void for_each_workload(const Run& run, auto&& visit) {
  for (const NodeId node : run.world().nodes(Role::workload)) visit(node, run.world().process<Workload>(node));
}

bool is_in_window(Time time, const Query& query) {
  const Window window = query.window.value_or(Window{});
  const Duration since_zero = query.observed.run.since_zero(time);
  return since_zero >= window.from && since_zero < window.to;
}

bool is_of_workload(NodeId node, const Query& query) { return !query.scope.node || query.scope.node == node; }

// Looks in the ledger for a good reason why a record was not there.
class Excuses {
 public:
  explicit Excuses(const Ledger& ledger) : ledger_(ledger) {}

  AnswerFault fault_of(const BadAnswer& answer, const Gap& gap) {
    const TableIndex table = answer.tables[gap.step];
    const auto& families = ledger_.terms(table).families;
    const auto family = families.find(gap.family);
    if (family == families.end()) return AnswerFault::deleted;
    const std::size_t since = family->second.since;
    const bool was_emptied = since > 0 && ledger_.entries()[since - 1].receipt.time >= gap.acknowledged;
    if (was_emptied || (ledger_.terms(table).has_deletes && deleted_rows().contains({table, gap.row}))) {
      return AnswerFault::deleted;
    }
    const std::int32_t ttl = family->second.shortest_ttl_seconds;
    const bool expired = ttl != kForever && gap.stamp <= answer.clock - std::int64_t{ttl} * 1000;
    return expired ? AnswerFault::expired : AnswerFault::wrong;
  }

  AnswerFault fault_of(const BadAnswer& answer) {
    AnswerFault worst = answer.gaps.empty() ? AnswerFault::stale : AnswerFault::deleted;
    for (const Gap& gap : answer.gaps) worst = std::max(worst, fault_of(answer, gap));
    return worst;
  }

  const std::set<std::pair<TableIndex, BytesView>>& deleted_rows() {
    for (; entries_seen_ < ledger_.entries().size(); ++entries_seen_) {
      const Ledger::Entry& entry = ledger_.entries()[entries_seen_];
      if (entry.kind == Ledger::Kind::row_deleted || entry.kind == Ledger::Kind::maybe_deleted) {
        deleted_rows_.emplace(entry.receipt.table, entry.row());
      }
    }
    return deleted_rows_;
  }

 private:
  const Ledger& ledger_;
  std::size_t entries_seen_ = 0;
  std::set<std::pair<TableIndex, BytesView>> deleted_rows_;
};

Text describe(const Gap& gap, const QuerySpec& query, const Run& run, TableIndex table) {
  const Phrase why = gap.overwritten ? Phrase{"another record had been written over it", "它已被另一条记录覆盖"}
                     : query.is_last(gap.step) ? Phrase{"the row was not there", "这一行不存在"}
                                               : Phrase{"it never reached the index", "它没有写入索引表"};
  return text("the record in row '{:.60}' of '{}': {}", "表 '{1}' 中行 '{0:.60}' 的记录：{2}",
              to_string_binary(gap.row), run.journal().metrics().tables()[table], why);
}

// Nothing while no server has the row's region.
std::optional<bool> is_stored(const World& world, std::span<const HostedRegion> regions, const TableName& table,
                              const Bytes& row) {
  const auto holder = std::ranges::find_if(regions, [&](const HostedRegion& hosted) {
    return hosted.region->is_serving() && hosted.region->info().table == table && hosted.region->info().contains(row);
  });
  if (holder == regions.end()) return std::nullopt;
  store::ReadContext reading{.now = world.clock()};
  const auto found = store::get(holder->region->stores, Scan::of_row(row), reading);
  return found && !found->cells.empty();
}

// For each table, the rows in which the workloads saw a record go over one that it was no update of.
std::map<TableIndex, std::set<std::uint64_t>> mistaken_updates(const Query& query) {
  std::map<std::tuple<TableIndex, std::uint64_t, std::uint64_t>, Group> subjects;
  std::map<TableIndex, std::set<std::uint64_t>> rows;
  for_each_workload(query.observed.run, [&](NodeId, const Workload& workload) {
    for (const RecordKeeper::Update& update : workload.records().updates()) {
      Group& subject =
          subjects.try_emplace({update.series.table, update.row, update.column}, update.subject).first->second;
      const bool collides = std::exchange(subject, update.subject) != update.subject;
      if (collides && is_in_window(update.time, query) && query.scope.includes(update.series)) {
        rows[update.series.table].insert(update.row);
      }
    }
  });
  return rows;
}

}  // namespace

std::uint8_t number_of_query(std::string_view name, const Scenario& scenario) {
  for (const auto& workload : scenario.workloads) {
    for (const auto& query : workload->queries) {
      if (query->name == name) return query->number;
    }
  }
  return 0;
}

Term with_query_as_scope(Term term, const Scenario& scenario) {
  if (term.measure == nullptr || (term.measure->scopes & Measure::kOperation) == 0) return term;
  const auto is_query = [&](std::string_view name) { return number_of_query(name, scenario) != 0; };
  if (term.operation == Operation::lookup && term.query.empty() && is_query("lookup")) {
    term.operation.reset();
    term.query = "lookup";
  }
  const bool may_read = !term.operation || is_read(*term.operation);
  if (may_read && is_query(term.table) && !is_query(term.query)) std::swap(term.table, term.query);
  return term;
}

std::int64_t count_bad_answers(const Query& query, AnswerFault fault) {
  Excuses excuses(query.observed.checks.wiretap().ledger());
  std::int64_t count = 0;
  for_each_workload(query.observed.run, [&](NodeId, const Workload& workload) {
    count += std::ranges::count_if(workload.bad_answers(), [&](const BadAnswer& answer) {
      return is_in_window(answer.time, query) && query.scope.includes(answer.series) &&
             excuses.fault_of(answer) == fault;
    });
  });
  return count;
}

std::vector<Text> notes_on_wrong_answers(const Observed& observed) {
  Excuses excuses(observed.checks.wiretap().ledger());
  std::vector<Text> notes;
  for_each_workload(observed.run, [&](NodeId, const Workload& workload) {
    std::set<std::size_t> told;
    for (const BadAnswer& answer : workload.bad_answers()) {
      if (told.contains(answer.query) || excuses.fault_of(answer) != AnswerFault::wrong) continue;
      told.insert(answer.query);
      const QuerySpec& query = *workload.spec().queries[answer.query];
      const Gap& gap = *std::ranges::find(answer.gaps, AnswerFault::wrong,
                                          [&](const Gap& one) { return excuses.fault_of(answer, one); });
      notes.push_back(text("the first wrong answer to the query '{}', at {}, lacked {}",
                           "查询 '{}' 在 {} 时首次给出错误结果，缺少{}", query.name,
                           format_duration(observed.run.since_zero(answer.time)),
                           describe(gap, query, observed.run, answer.tables[gap.step])));
    }
  });
  return notes;
}

std::int64_t count_collisions(const Query& query) {
  const Run& run = query.observed.run;
  std::set<TableIndex> updated;
  for_each_workload(run, [&](NodeId, const Workload& workload) {
    for (std::size_t put = 0; put < workload.targets().size(); ++put) {
      if (workload.spec().puts[put].updates) updated.insert(workload.targets()[put].index);
    }
  });
  const Ledger& ledger = query.observed.checks.wiretap().ledger();
  const Window window = query.window.value_or(Window{});
  const auto overwritten_in = [&](const Scope& scope) {
    return count_overwritten_rows(ledger, scope, run.zero() + window.from, run.zero() + window.to);
  };
  auto mistaken = mistaken_updates(query);
  if (updated.empty() && mistaken.empty()) return overwritten_in(query.scope);
  std::int64_t rows = 0;
  for (TableIndex table = 0; std::cmp_less(table, run.journal().metrics().tables().size()); ++table) {
    if (query.scope.table.value_or(table) != table) continue;
    const bool ledger_can_tell = ledger.knows(table) && !updated.contains(table);
    const std::int64_t on_servers = ledger_can_tell ? overwritten_in({.table = table, .node = query.scope.node}) : 0;
    rows += std::max<std::int64_t>(on_servers, std::ssize(mistaken[table]));
  }
  return rows;
}

std::optional<std::int64_t> count_unindexed_rows(const Query& query) {
  const World& world = query.observed.run.world();
  const std::vector<HostedRegion> regions = hosted_regions(world);
  std::optional<std::int64_t> count;
  for_each_workload(query.observed.run, [&](NodeId node, const Workload& workload) {
    const std::vector<Target>& targets = workload.targets();
    if (targets.size() < 2 || !is_of_workload(node, query)) return;
    count = count.value_or(0) + std::ranges::count_if(workload.records().loose_ends(), [&](const auto& record) {
              const auto holds = [&](std::size_t put) {
                return is_stored(world, regions, targets[put].table, record.rows[put]);
              };
              bool lacks_one = false;
              for (std::size_t put = 1; put < targets.size(); ++put) lacks_one |= !holds(put).value_or(true);
              return is_in_window(record.time, query) && lacks_one && holds(0).value_or(false);
            });
  });
  return count;
}

std::int64_t count_client_sessions(const Query& query) {
  std::int64_t count = 0;
  for_each_workload(query.observed.run, [&](NodeId node, const Workload& workload) {
    if (!is_of_workload(node, query)) return;
    count += std::ranges::count_if(workload.sessions_opened(), [&](Time time) { return is_in_window(time, query); });
  });
  return count;
}

}  // namespace regionlab
