#include "lab/checks/write_watch.h"

namespace regionlab {
namespace {

constexpr std::size_t kMostPutsInDoubt = 10'000;

}  // namespace

WriteWatch::Table& WriteWatch::table_at(TableIndex table) {
  if (table >= tables_.size()) tables_.resize(table + 1);
  return tables_[table];
}

// What a power loss takes from the WAL, HBase does not promise; one family's part of a write may have been flushed.
void WriteWatch::note_power_loss() {
  power_was_lost_ = true;
  counters_.drop_lower_bounds();
  for (Table& table : tables_) table.atomicity.give_up();
}

void WriteWatch::give_up_on(TableIndex table) {
  table_at(table).atomicity.give_up();
  table_at(table).follows_counters = false;
  counters_.forget(table);
}

void WriteWatch::hear_write(const World& world, const Place& place, const Action& action, bool durable,
                            bool row_is_new) {
  Table& table = table_at(place.region.table);
  table.only_synced &= durable;
  if (!durable || power_was_lost_) table.atomicity.give_up();
  table.atomicity.hear(*action.mutation);
  if (!table.follows_counters) return;
  const Duration memory = action.nonce == 0 ? Duration{} : world.settings().server.nonce_grace_period;
  counters_.hear(place.region.table,
                 {action.mutation, place.server, world.kernel().incarnation(place.server), world.now() + memory},
                 row_is_new, world.now());
}

void WriteWatch::hear_silence(const Action& action) {
  if (action.mutation->kind != MutationKind::put) return;
  if (puts_in_doubt_->size() == kMostPutsInDoubt) puts_in_doubt_ = {};
  puts_in_doubt_.edit().insert(action.mutation);
}

std::vector<Finding> WriteWatch::hear_answer(const Place& place, const Action& action, const Result& result,
                                             bool durable, Time now) {
  const Mutation& mutation = *action.mutation;
  const auto scene = [&](Time since) { return Scene{place.region.info.table, mutation.row, since}; };
  std::vector<Finding> findings;
  if (mutation.kind == MutationKind::increment) {
    if (auto found =
            counters_.hear_answer(place.region.table, mutation, result.row, durable && !power_was_lost_, now)) {
      found->scene.table = place.region.info.table;
      found->what = text("the counter in {}: {}", "{} 中的计数器：{}", found->scene.label(), found->what);
      findings.push_back(*std::move(found));
    }
  }
  if (!puts_in_doubt_->empty() && puts_in_doubt_->contains(action.mutation)) {
    puts_in_doubt_.edit().erase(action.mutation);
    findings.push_back({Check::durability, Anomaly::put_repeated, scene(now), scene(now).label()});
  }
  // A repeated increment may be answered from memory, which commits nothing.
  if (!durable || mutation.needs_nonce()) return findings;
  ++commits_checked_;
  if (place.region.owner && place.region.owner != place.server && place.region.owned_since <= place.arrived) {
    const Scene where = scene(Time{});
    findings.push_back(
        {Check::single_writer,
         {},
         where,
         text("{} committed a write to {}, {} after its region had opened on {}",
              "{0} 提交了对{1} 的写入，而该 Region 早在 {2} 之前就已在 {3} 上线", name_of(place.server), where.label(),
              format_duration(place.arrived - place.region.owned_since), name_of(place.region.owner))});
  }
  return findings;
}

std::optional<Finding> WriteWatch::hear_row(const Place& place, BytesView row, std::span<const Cell> cells) {
  ++rows_checked_;
  const auto amiss = tables_[place.region.table].atomicity.judge(cells);
  if (!amiss) return std::nullopt;
  const Scene scene{place.region.info.table, Bytes(row)};
  return Finding{Check::atomicity,
                 {},
                 scene,
                 text("{} showed half of a write to {}: {}", "{} 返回的{} 只含一次写入的一部分：{}",
                      name_of(place.server), scene.label(), *amiss)};
}

}  // namespace regionlab
