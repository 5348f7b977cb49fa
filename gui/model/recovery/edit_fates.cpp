#include "gui/model/recovery/edit_fates.h"

#include <algorithm>
#include <numeric>

#include "engine/dfs/region_files.h"
#include "engine/server/region.h"

namespace regionlab::gui {
namespace {

RegionReplay look_at_replay(const RegionInfo& region, const Workspace& workspace, EventId since) {
  const Journal& journal = workspace.run().journal();
  const std::span<const EventId> events = workspace.chronicle().stores().events_of(region.id, journal);
  RegionReplay replay;
  for (auto id = std::ranges::upper_bound(events, since); id != events.end() && !replay.reopened; ++id) {
    const Event& event = journal.event(*id);
    if (event.kind == "region_opening") replay = {event.node};  // a second time, if that server has died too
    if (event.kind == "wal_replay_finished") replay.was_replayed = true;
    if (event.kind == "region_opened") replay.reopened = true;
  }
  replay.has_recovered_edits =
      !replay.reopened && !dfs::recovered_edit_files(workspace.run().world().files(), region).empty();
  if (replay.was_replayed) {
    replay.applied_up_to = store::kLatestSequenceId;
  } else if (replay.server && !replay.reopened) {
    const RegionSight sight = look_at_hosted(workspace.run().world(), region);
    if (sight.region == nullptr) replay.server = {};
    if (sight.region != nullptr && sight.region->phase == server::RegionPhase::replaying)
      replay.applied_up_to = sight.region->mvcc.last();
  }
  return replay;
}

}  // namespace

Status label_of(Fate fate) {
  switch (fate) {
    case Fate::flushed: return {{"flushed", "已刷写"}, Tone::muted};
    case Fate::replayed: return {{"replayed", "已回放"}, Tone::good};
    case Fate::waiting: return {{"to replay", "待回放"}, Tone::warning};
    case Fate::in_doubt: return {{"in doubt", "未确定"}, Tone::warning};
    case Fate::never_durable: return {{"never durable", "从未持久化"}, Tone::danger};
    case Fate::passed_over: break;
  }
  return {{"not replayed", "未回放"}, Tone::danger};
}

std::int64_t FateCounts::total() const { return std::reduce(edits.begin(), edits.end()); }

EditFates::Reach EditFates::reach_of(const LogPart& part, const Run& run, const Recovery& recovery) {
  for (const Recovery::Step& step : recovery.steps) {
    if (step.event > latest_event(run)) break;
    const Event& event = run.journal().event(step.event);
    if (event.kind != "lease_recovered" || *event.find<std::string>("wal") != part.name) continue;
    const std::int64_t kept = event.find<ByteSize>("size")->bytes - part.start;
    return {kept, kept};
  }
  if (part.acknowledged) return {part.bytes.size(), part.bytes.size()};
  const dfs::File* file = run.world().files().find(part.file);
  const std::int64_t sent = file == nullptr ? 0 : file->size - part.start;
  return {file != nullptr && file->state == dfs::File::State::closed ? sent : 0, sent};
}

void EditFates::follow(const DeadLog& log, const Workspace& workspace, const Recovery& recovery,
                       std::optional<HeldBack> held_back) {
  const Run& run = workspace.run();
  std::vector<Reach> reaches;
  for (const LogPart& part : log.parts()) reaches.push_back(reach_of(part, run, recovery));
  std::vector<RegionReplay> replays;
  for (const DeadRegion& region : log.regions())
    replays.push_back(look_at_replay(region.info, workspace, log.last_moment()));
  if (held_back) {
    SequenceId& applied = replays[held_back->region].applied_up_to;
    applied = std::min(applied, held_back->after);
  }
  const Time now = std::min(run.world().now(), log.latest_answer());
  if (reaches == reaches_ && now == now_) {
    for (std::size_t region = 0; region < replays.size(); ++region) move_on(log, region, replays[region]);
    return;
  }
  now_ = now;
  reaches_ = std::move(reaches);
  replays_ = std::move(replays);
  count_all(log);
}

void EditFates::count_all(const DeadLog& log) {
  counts_ = {};
  region_counts_.assign(log.regions().size(), {});
  slices_.assign(std::min(log.edits().size(), kSlices), {});
  for (std::uint32_t index = 0; index < log.edits().size(); ++index) count(log, index, 1);
}

void EditFates::count(const DeadLog& log, std::uint32_t index, std::int64_t by) {
  const DeadEdit& edit = log.edits()[index];
  const Fate fate = of(edit);
  for (FateCounts* counts :
       {&counts_, &region_counts_[edit.region], &slices_[index * slices_.size() / log.edits().size()]}) {
    counts->edits[static_cast<std::size_t>(fate)] += by;
    if (fate >= Fate::never_durable && is_answered(edit)) counts->lost += by;
  }
}

void EditFates::move_on(const DeadLog& log, std::size_t region, const RegionReplay& replay) {
  const RegionReplay& before = replays_[region];
  std::span<const std::uint32_t> changed = log.regions()[region].edits;
  if (before.has_passed_over() == replay.has_passed_over()) {
    const auto end_of = [&](SequenceId applied) {
      return std::ranges::upper_bound(changed, applied, {},
                                      [&](std::uint32_t index) { return log.edits()[index].sequence; });
    };
    changed = {end_of(std::min(before.applied_up_to, replay.applied_up_to)),
               end_of(std::max(before.applied_up_to, replay.applied_up_to))};
  }
  for (const std::uint32_t index : changed) count(log, index, -1);
  replays_[region] = replay;
  for (const std::uint32_t index : changed) count(log, index, 1);
}

Fate EditFates::of(const DeadEdit& edit) const {
  if (edit.flushed) return Fate::flushed;
  if (edit.part == DeadEdit::kUnlogged || edit.end > reaches_[edit.part].possible) return Fate::never_durable;
  if (edit.end > reaches_[edit.part].certain) return Fate::in_doubt;
  const RegionReplay& replay = replays_[edit.region];
  if (edit.sequence <= replay.applied_up_to) return Fate::replayed;
  return replay.has_passed_over() ? Fate::passed_over : Fate::waiting;
}

Station EditFates::station_of(const DeadEdit& edit) const {
  const RegionReplay& replay = replays_[edit.region];
  switch (of(edit)) {
    case Fate::flushed: return Station::store_file;
    case Fate::replayed: return replay.reopened ? Station::store_file : Station::memstore;
    case Fate::waiting: return replay.has_recovered_edits || replay.server ? Station::recovered_edits : Station::wal;
    case Fate::in_doubt: return Station::wal;
    default: return Station::nowhere;
  }
}

Text EditFates::explain(const DeadLog& log, const DeadEdit& edit, NodeId dead) const {
  const std::string sequence = format_count(count_of(edit.sequence));
  const SequenceId in_files = log.in_files_up_to(edit);
  const std::string highest = format_count(count_of(in_files));
  const Text in_no_file = in_files == 0 ? Text{"No store file held this edit.", "当时没有任何 HFile 包含这条修改。"}
                                        : text("The store files ended at edit {1}, and this is {0}.",
                                               "HFile 只包含到第 {1} 号修改，而它是第 {0} 号。", sequence, highest);
  const Text to_client = is_answered(edit) ? Text{" Its client had been told that it succeeded, so this write is lost.",
                                                  "客户端已得到成功的答复，因此这次写入丢失了。"}
                                           : Text{" Its client got no answer, so no promise is broken.",
                                                  "客户端没有得到答复，因此不算违背承诺。"};
  switch (of(edit)) {
    case Fate::flushed:
      return text("The store files hold every edit up to {1}, and this is {0}. It is safe, and is not replayed.",
                  "HFile 已包含第 {1} 号及之前的全部修改，而它是第 {0} 号。它是安全的，无需回放。", sequence, highest);
    case Fate::waiting:
      return in_no_file + text(" It was lost with the memstore of {}, but the WAL has it, so it will be replayed.",
                               "它随 {} 的 MemStore 丢失，但 WAL 中还有，因此将被回放。", name_of(dead));
    case Fate::replayed:
      return in_no_file +
             text(" So {} has read it from the WAL of {}, and put it back into a memstore.",
                  "因此 {} 从 {} 的 WAL 中读出它，重新写入 MemStore。", name_of(replays_[edit.region].server),
                  name_of(dead)) +
             (is_answered(edit)
                  ? Text{}
                  : Text{" Its client got no answer, and yet it counts.", "客户端没有得到答复，它却依然生效。"});
    case Fate::in_doubt:
      return {"It was on its way to the datanodes. Whether it counts is decided when the WAL's lease is recovered.",
              "它当时正发往 DataNode。是否算数，要等 WAL 的租约恢复后才能确定。"};
    case Fate::passed_over:
      return Text{"The WAL had it, but the region opened without a replay.",
                  "WAL 中有它，但 Region 未经回放就上线了。"} +
             to_client;
    case Fate::never_durable: break;
  }
  if (edit.part == DeadEdit::kUnlogged)
    return Text{"It skipped the WAL, and was only ever in the memstore.", "它没有写 WAL，始终只在 MemStore 中。"} +
           to_client;
  return (log.parts()[edit.part].acknowledged
              ? Text{"The datanodes had it only in memory, and all of them lost power.",
                     "DataNode 只把它放在内存里，而它们全都断电了。"}
              : Text{"It had not yet reached the datanodes.", "它还没有到达 DataNode。"}) +
         to_client;
}

}  // namespace regionlab::gui
