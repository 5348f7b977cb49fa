// What the store view says under its picture: the one thing that matters most at this moment.
#include "engine/server/region_server.h"
#include "gui/model/data/cell_words.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/store/cutaway.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

// For this long a finished compaction is not displaced by the next flush.
constexpr Duration kTimeToRead = 3_s;

Text full_stop() { return {".", "。"}; }

Note of_event(Phrase title, Tone tone, const Event& event) {
  return {{Text::of(title), tone}, wording_of(event) + full_stop(), event.id};
}

Note of_compaction(const CompactionSight& compaction) {
  Note note{
      {compaction.title, Tone::busy}, text("Why these: {}.", "选择依据：{}。", compaction.rule), compaction.started};
  if (!compaction.left.empty()) {
    const LeftFile& nearest = compaction.left.front();
    note.body = note.body + text(" Why not {}: {}.", "未选 {}：{}。", short_name(nearest.name), nearest.why);
  }
  if (compaction.finished == 0) return note;
  note.title = {compaction.title + text(" · done, {}", " · 已完成，{}", compaction.outcome), Tone::good};
  return note;
}

Note of_absence(const RegionSight& sight, const Workspace& workspace) {
  for (const RecoveryProgress& recovery : workspace.cluster().recoveries) {
    if (recovery.finished || !std::ranges::contains(recovery.regions, sight.info.id)) continue;
    return {
        {text("Its memstore was lost with {}", "它的 MemStore 已随 {} 丢失", name_of(recovery.server)), Tone::danger},
        {"Its store files are safe in HDFS. What had not been flushed can come back only from the WAL.",
         "它的 HFile 安全地保存在 HDFS 中；尚未刷写的修改只能靠 WAL 找回。"},
        recovery.latest};
  }
  const Event* closed =
      workspace.chronicle().stores().latest(sight.info.id, {"region_closed"}, workspace.run().journal());
  return {{{"No server is serving it", "没有服务器在为它服务"}, Tone::warning},
          {"These are its files as they lie in HDFS.", "这里显示的是它保存在 HDFS 中的文件。"},
          closed == nullptr ? 0 : closed->id};
}

Note of_memory(const RegionSight& sight, const Lane& lane) {
  if (lane.tank.active == 0 && lane.files.empty()) {
    return {{{"It holds nothing yet", "还没有任何数据"}, Tone::muted},
            {"A put is first appended to the WAL, and then added to the memstore. Only then is its client answered.",
             "put 先追加到 WAL，再写入 MemStore，之后才答复客户端。"}};
  }
  if (lane.tank.active == 0) {
    return {
        {{"All of its data is in store files", "全部数据都在 HFile 中"}, Tone::good},
        {"A store file never changes. Click one to see inside it.", "HFile 写成后不再修改。点击文件可查看其内部。"}};
  }
  if (sight.region->durability == Durability::skip_wal) {
    return {{text("{} is in memory only", "{} 的数据只在内存中", format_size(lane.tank.active)), Tone::warning},
            {"This table skips the WAL, so a crash before the next flush loses all of it.",
             "该表不写 WAL，若在下次刷写前崩溃，这些数据会全部丢失。"}};
  }
  return {
      {{"New edits are in the WAL and the memstore", "新的修改在 WAL 和 MemStore 中"}, Tone::plain},
      text("No store file has them yet. The memstore answers reads, and the WAL, in HDFS, would outlive a crash of "
           "{}. At {} a flush writes a file.",
           "它们还不在任何 HFile 中。MemStore 负责响应读取；WAL 存于 HDFS，{} 崩溃也不会丢失。达到 {} 时刷写成文件。",
           name_of(sight.server), format_size(lane.tank.flush_size))};
}

}  // namespace

Note note_on(const RegionSight& sight, const Lane& lane, const Workspace& workspace) {
  if (sight.region == nullptr) return of_absence(sight, workspace);
  const server::Region& region = *sight.region;
  const Run& run = workspace.run();
  const Journal& journal = run.journal();
  const auto latest = [&](std::initializer_list<std::string_view> kinds) {
    return workspace.chronicle().stores().latest(sight.info.id, kinds, journal);
  };
  if (region.phase == server::RegionPhase::replaying) {
    return {{text("Replaying the WAL: {} so far", "正在回放 WAL：已回放 {}", count_edits(region.replay.applied)),
             Tone::warning},
            {"Edits that no store file holds go back into the memstore. They are flushed before the region opens.",
             "HFile 中没有的修改被重新写入 MemStore，并在 Region 上线前刷写。"},
            latest({"wal_replay_started"})->id};
  }

  if (region.too_busy)
    return of_event({"It refuses writes", "正在拒绝写入"}, Tone::danger, *latest({"region_too_busy"}));
  if (lane.compaction && lane.compaction->finished == 0) return of_compaction(*lane.compaction);

  const Event* event = latest({"flush_started", "flush_delayed", "flush_finished", "compaction_finished",
                               "compaction_skipped", "expired_files_removed", "split_refused"});
  if (event == nullptr) return of_memory(sight, lane);
  if (event->kind == "flush_delayed" && region.flush_requested)
    return of_event({"Its flush has to wait", "刷写被推迟"}, Tone::danger, *event);
  const ShellRequest* request = run.wiretap().latest_shell_request();
  if (request != nullptr && !request->read && request->region.id == sight.info.id && request->time > event->time)
    return of_memory(sight, lane);
  if (lane.compaction) {
    const Event& finished = journal.event(lane.compaction->finished);
    const bool has_load = !run.scenario().workloads.empty();
    if (event == &finished || (has_load && run.world().now() < finished.time + kTimeToRead))
      return of_compaction(*lane.compaction);
  }
  if (event->kind == "flush_started" && region.flushing) {
    return {{text("Flushing: {}", "正在刷写：{}", describe_field(*event, "why")), Tone::busy},
            {"The memstore is frozen and written out as one sorted file, while a fresh one takes new writes.",
             "MemStore 被冻结并写成一个有序的文件，同时由新的 MemStore 接收写入。"},
            event->id};
  }
  if (event->kind == "flush_finished")
    return of_event({"A flush wrote the newest file", "最新的文件来自一次刷写"}, Tone::good, *event);
  if (event->kind == "compaction_skipped") {
    return {{{"A compaction looked, and chose nothing", "合并检查后没有选中任何文件"}, Tone::muted},
            text("Why: {}.", "原因：{}。", describe_field(*event, "why")),
            event->id};
  }
  if (event->kind == "expired_files_removed")
    return of_event({"Expired files were dropped", "过期文件已删除"}, Tone::good, *event);
  if (event->kind == "split_refused") return of_event({"A split was refused", "分裂被拒绝"}, Tone::warning, *event);
  return of_memory(sight, lane);
}

}  // namespace regionlab::gui
