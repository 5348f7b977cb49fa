// Servers that are dead: how long their rows are out of reach, and what dies with them.
#include <set>

#include "engine/protocol/nodes.h"
#include "engine/server/region.h"
#include "lab/diagnosis/rules.h"
#include "lab/journal/storage_sum.h"

namespace regionlab::diagnosis {
namespace {

constexpr Duration kNoticeableOutage = 3_s;

constexpr Phrase kKeepABackupMaster{"Only a master can begin a recovery. Run a backup master on another host.",
                                    "只有 Master 能发起恢复。请在另一台主机上运行备用 Master。"};

Text cure_of(Phase longest) {
  switch (longest) {
    case Phase::detect:
      return {
          "A shorter zookeeper.session.timeout finds a dead server sooner, but then a shorter pause kills a live one.",
          "调小 zookeeper.session.timeout 能更早发现宕机，但较短的停顿也会让存活的服务器被判死。"};
    case Phase::fence:
      return {
          "The open WAL file waits for HDFS to take back its lease. Look at hbase.lease.recovery.first.pause and at "
          "the health of the datanodes.",
          "未关闭的 WAL 文件要等 HDFS 收回租约。请检查 hbase.lease.recovery.first.pause 和各 DataNode 的状况。"};
    case Phase::assign:
      return {
          "Regions need a live master, hbase:meta and live servers to go to. Keep a backup master, and fewer regions "
          "on each server.",
          "分配 Region 需要存活的 Master、hbase:meta 和可接手的服务器。请保留备用 Master，并减少每台服务器上的 Region "
          "数。"};
    case Phase::split:
    case Phase::replay: break;
  }
  return {
      "There was much unflushed data. Flush sooner, with a smaller flush size or a lower hbase.regionserver.maxlogs. "
      "That shortens the outage; the WAL keeps the data safe either way.",
      "未刷写的数据太多。可以调小刷写阈值或 "
      "hbase.regionserver.maxlogs，让刷写更及时。这只是缩短中断时间；无论如何，WAL 都能保住数据。"};
}

// What else the logs say of the server: that no master was there to act, or that it was never dead.
void add_circumstances(Finding& finding, const Dashboard& dashboard, Time began, const Event& declared_dead) {
  for (const Event* expiry : dashboard.events("session_expired")) {
    const Duration wait = declared_dead.time - expiry->time;
    if (*expiry->find<NodeId>("server") != finding.node || expiry->time < began || wait < kNoticeableOutage) continue;
    finding.evidence = finding.evidence + text(" Its session had expired {} before any master acted.",
                                               "它的会话过期后，又过了 {} 才有 Master 来处理。", format_duration(wait));
    finding.cure = Text::of(kKeepABackupMaster);
    break;
  }
  const auto is_next_word_of_it = [&](const Event& event) {
    const auto* target = event.find<NodeId>("target_node");
    return (event.kind == "server_aborted" && event.node == finding.node) ||
           (event.kind == "node_restarted" && target != nullptr && *target == finding.node);
  };
  for (EventId id = declared_dead.id; id <= dashboard.journal.events().size(); ++id) {
    const Event& event = dashboard.journal.event(id);
    if (!is_next_word_of_it(event)) continue;
    if (event.kind != "server_aborted") return;
    finding.evidence = finding.evidence + text(" It was not dead: at {} it found itself replaced, and aborted.",
                                               "它其实没有宕机：在 {} 它发现自己已被接替，于是中止运行。",
                                               format_duration(event.time - dashboard.zero));
    finding.cure = {
        "A pause or a network fault outlasted its session. Look in its GC log, and shorten the pauses. A longer "
        "zookeeper.session.timeout rides them out, but finds real deaths later.",
        "停顿或网络故障的时间超过了会话超时。请查看它的 GC 日志，设法缩短停顿。调大 zookeeper.session.timeout "
        "可以扛过去，但真正宕机时也会发现得更晚。"};
    return;
  }
}

// A WAL or a region that is given to another dead server waits until that death is noticed, in whatever phase.
void add_second_death(Finding& finding, const Dashboard& dashboard, const Event& declared_dead, Phase longest) {
  for (const Event* expiry : dashboard.events("server_expired")) {
    if (expiry->time - declared_dead.time < 1_s || expiry->time - dashboard.zero >= finding.when.to) continue;
    finding.evidence = finding.evidence + text(" {} was lost too, and any work that it had been given waited until {}.",
                                               "{} 也失效了，交给它的工作要等到 {} 才能转交。",
                                               name_of(*expiry->find<NodeId>("server")),
                                               format_duration(expiry->time - dashboard.zero));
    if (longest == Phase::detect) return;
    finding.cure = {
        "Look for what the failures have in common. With a shorter zookeeper.session.timeout, less work "
        "goes to a server that is dead already.",
        "请排查这些故障的共同原因。调小 zookeeper.session.timeout，可以减少把工作交给已宕机服务器的情况。"};
    return;
  }
}

// Of a server that no master has declared dead yet.
void add_what_is_awaited(Finding& finding, const Dashboard& dashboard, Time began) {
  const bool has_expired = std::ranges::any_of(dashboard.events("session_expired"), [&](const Event* expiry) {
    return *expiry->find<NodeId>("server") == finding.node && expiry->time >= began;
  });
  if (has_expired) finding.cure = Text::of(kKeepABackupMaster);
  finding.evidence =
      finding.evidence +
      (has_expired
           ? Text{" Its session has expired, but no master has acted.", "它的会话已经过期，但还没有 Master 来处理。"}
           : Text{" Its ZooKeeper session has not expired yet.", "它的 ZooKeeper 会话还没有过期。"});
}

// The tables whose writes do not wait for the WAL. One that has been altered since may have waited at that time.
std::map<TableName, Durability> tables_without_sync(const Dashboard& dashboard, Time since) {
  std::set<TableName> altered;
  for (const Event* change : dashboard.events("table_modified")) {
    if (change->time > since) altered.insert(*change->find<std::string>("table"));
  }
  std::map<TableName, Durability> tables;
  for (const HostedRegion& hosted : dashboard.regions) {
    const Durability durability = hosted.region->durability;
    const TableName& table = hosted.region->info().table;
    if ((durability == Durability::skip_wal || durability == Durability::async_wal) && !altered.contains(table))
      tables[table] = durability;
  }
  return tables;
}

// In the last frame that ended before that time.
std::int64_t unflushed_bytes(const Dashboard& dashboard, const TableName& table, NodeId server, Duration time) {
  const auto& frames = dashboard.metrics.frames();
  const std::size_t ended = frames.partition_point([&](const Frame& frame) { return frame.end <= time; });
  const std::optional<TableIndex> index = dashboard.index_of(table);
  if (ended == 0 || !index) return 0;
  return sum_storage(frames[ended - 1], {.table = index, .node = server}).memstore_bytes;
}

}  // namespace

void find_slow_recoveries(const Dashboard& dashboard, Findings& findings) {
  for (const Recovery& recovery : dashboard.recoveries) {
    if (recovery.regions.empty()) continue;
    const Time began = dashboard.journal.event(recovery.steps.front().event).time;
    const Time ended = recovery.finished != 0 ? dashboard.journal.event(recovery.finished).time : dashboard.now;
    if (began < dashboard.zero || ended - began < kNoticeableOutage) continue;
    const auto lengths = phase_lengths(recovery, dashboard.journal, dashboard.now);
    const auto longest = std::ranges::max_element(lengths);
    const auto phase = static_cast<Phase>(longest - lengths.begin());
    Text phases;
    for (std::size_t index = 0; index < kPhases; ++index) {
      phases = phases + (index > 0 ? Text{", ", "，"} : Text{}) +
               text("{} {}", "{} {}", wording_of(static_cast<Phase>(index)).name, format_duration(lengths[index]));
    }
    findings.push_back(
        {.kind = "slow_recovery",
         .title = text("A slow recovery of {}", "{} 恢复缓慢", name_of(recovery.server)),
         .evidence = text(
             "{0} fell silent at {1}, and its recovery {2} {3}. The longest phase was {4}, with {5} of that ({6}).",
             "{0} 在 {1} 失去响应，恢复{2} {3}。最长的阶段是“{4}”，占 {5}（{6}）。", name_of(recovery.server),
             format_duration(began - dashboard.zero),
             recovery.finished != 0 ? Phrase{"took", "用了"} : Phrase{"has so far taken", "至今已用"},
             format_duration(ended - began), wording_of(phase).name,
             format_percent(ratio(longest->nanos, (ended - began).nanos)), phases),
         .cure = cure_of(phase),
         .when = {began - dashboard.zero, ended - dashboard.zero},
         .view = "recovery",
         .node = recovery.server});
    if (recovery.steps.size() > 1) {
      findings.back().event = recovery.steps[1].event;
      const Event& declared_dead = dashboard.journal.event(recovery.steps[1].event);
      add_second_death(findings.back(), dashboard, declared_dead, phase);
      add_circumstances(findings.back(), dashboard, began, declared_dead);
    } else {
      add_what_is_awaited(findings.back(), dashboard, began);
    }
  }
}

void find_unlogged_writes(const Dashboard& dashboard, Findings& findings) {
  for (const Recovery& recovery : dashboard.recoveries) {
    const Event& death = dashboard.journal.event(recovery.steps.front().event);
    const Duration time = death.time - dashboard.zero;
    for (const auto& [table, durability] : tables_without_sync(dashboard, death.time)) {
      const std::int64_t bytes = unflushed_bytes(dashboard, table, recovery.server, time);
      if (bytes == 0) continue;
      const Phrase fate = durability == Durability::skip_wal
                              ? Phrase{"SKIP_WAL, so no log can bring them back", "SKIP_WAL，没有日志可以把它们找回来"}
                              : Phrase{"ASYNC_WAL, so the last of them may not have reached the log",
                                       "ASYNC_WAL，最后一批可能还没写进日志"};
      findings.push_back(
          {.kind = "unlogged_writes",
           .title = text("Unlogged writes to {} die with {}", "{} 未写日志的数据随 {} 宕机而丢失", table,
                         name_of(recovery.server)),
           .evidence = text("{0} fell silent at {1} with {2} of the table's writes in its memstores. The table's "
                            "DURABILITY is {3}.",
                            "{0} 在 {1} 失去响应，当时 MemStore 中还有该表 {2} 的数据。该表的 DURABILITY 是 {3}。",
                            name_of(recovery.server), format_duration(time), format_size(bytes), fate),
           .cure = {"Write those rows again. Keep the default, SYNC_WAL, unless the data can be loaded anew; a bulk "
                    "load is both fast and safe.",
                    "请重新写入这些行。除非数据可以重新导入，否则应保持默认的 SYNC_WAL；BulkLoad 既快又安全。"},
           .when = dashboard.time_around({&death}),
           .view = "recovery",
           .table = dashboard.index_of(table),
           .node = recovery.server});
    }
  }
}

void find_outages(const Dashboard& dashboard, Findings& findings) {
  std::map<TableIndex, std::vector<Window>> outages;
  for (const Frame& frame : dashboard.metrics.frames()) {
    for (const auto& [table, from, to] : frame.outages) {
      std::vector<Window>& times = outages[table];
      if (times.empty() || times.back().to < from) times.push_back({from});
      times.back().to = to;
    }
  }
  for (const auto& [table, times] : outages) {
    for (const Window time : times) {
      const auto explains_it = [&](const Finding& found) {
        return found.kind == "slow_recovery" && found.when.from < time.to && time.from < found.when.to;
      };
      if (time.to - time.from < kNoticeableOutage || std::ranges::any_of(findings, explains_it)) continue;
      findings.push_back(
          {.kind = "outage",
           .title = text("Rows of {} out of reach", "{} 的部分行无法访问", dashboard.metrics.tables()[table]),
           .evidence =
               text("{}, no server answered for some of the table's rows, and no long recovery accounts for it.",
                    "{}，该表的部分行没有服务器响应，期间也没有耗时较长的故障恢复。", during(time)),
           .cure =
               {"Look for a server that is paused or cut off but keeps its session, a region stuck in transition, or a "
                "missing master. Start with the GC logs and hbck.",
                "请检查是否有服务器停顿或断网但会话尚未过期、是否有 Region 卡在 RIT 状态、Master 是否存活。可以先看 GC "
                "日志和 hbck。"},
           .when = time,
           .view = "cluster",
           .table = table});
    }
  }
}

}  // namespace regionlab::diagnosis
