#include "lab/fuzz/situations.h"

#include <algorithm>
#include <array>

#include "lab/journal/journal.h"

namespace regionlab::fuzz {
namespace {

// Something that takes a while.
struct Activity {
  std::string_view begin;
  std::array<std::string_view, 3> ends;
  bool is_procedure = false;  // the others end with the process that does them
};

constexpr Activity kFlush{"flush_started", {"flush_finished"}};
constexpr Activity kCompaction{"compaction_started",
                               {"compaction_finished", "compaction_failed", "compaction_cancelled"}};
constexpr Activity kReplay{"wal_replay_started", {"wal_replay_finished", "region_open_failed"}};
constexpr Activity kWalSplit{"wal_split_started", {"wal_split_finished"}};
constexpr Activity kOpen{"region_opening", {"region_opened", "region_open_failed"}};
constexpr Activity kClose{"region_closing", {"region_closed"}};
constexpr Activity kTakeover{"master_elected", {"meta_loaded"}};
constexpr Activity kSplit{"split_started", {"split_finished", "split_rolled_back"}, true};
constexpr Activity kMerge{"merge_started", {"merge_finished"}, true};
constexpr Activity kSnapshot{"snapshot_started", {"snapshot_finished"}, true};
constexpr Activity kRecovery{"server_expired", {"recovery_finished"}, true};
constexpr std::array kActivities{&kFlush,    &kCompaction, &kReplay, &kWalSplit, &kOpen,    &kClose,
                                 &kTakeover, &kSplit,      &kMerge,  &kSnapshot, &kRecovery};

// Stands for any event by which a process dies.
constexpr std::string_view kDeath = "death";

struct Sign {
  std::string_view event;
  const Activity* during = nullptr;
  std::string_view why;       // the event's reason
  std::string_view positive;  // a count or size among its fields
};

struct Rule {
  Situation situation;
  Sign sign;
};

// clang-format off
constexpr Rule kRules[] = {
  {{"crash_during_flush", {"A server dies while it flushes.", "服务器在刷写过程中死亡。"}}, {kDeath, &kFlush}},
  {{"crash_during_compaction", {"A server dies while it compacts.", "服务器在合并文件过程中死亡。"}},
   {kDeath, &kCompaction}},
  {{"crash_during_replay", {"A server dies while it replays edits.", "服务器在回放编辑记录时死亡。"}},
   {kDeath, &kReplay}},
  {{"crash_during_wal_split", {"A server dies while it splits another's WAL.", "服务器在切分别人的 WAL 时死亡。"}},
   {kDeath, &kWalSplit}},
  {{"crash_during_open", {"A server dies while it opens a region.", "服务器在打开 Region 时死亡。"}}, {kDeath, &kOpen}},
  {{"crash_during_close", {"A server dies while it closes a region.", "服务器在关闭 Region 时死亡。"}},
   {kDeath, &kClose}},
  {{"crash_during_takeover", {"A new master dies before it has loaded meta.", "新 Master 还没加载完 meta 就死亡。"}},
   {kDeath, &kTakeover}},
  {{"failover_during_split", {"A master takes over in mid-split.", "Region 分裂到一半时发生 Master 切换。"}},
   {"master_elected", &kSplit}},
  {{"failover_during_merge", {"A master takes over in mid-merge.", "Region 合并到一半时发生 Master 切换。"}},
   {"master_elected", &kMerge}},
  {{"failover_during_snapshot", {"A master takes over during a snapshot.", "快照做到一半时发生 Master 切换。"}},
   {"master_elected", &kSnapshot}},
  {{"failover_during_recovery", {"A master takes over during a server's recovery.", "故障恢复途中发生 Master 切换。"}},
   {"master_elected", &kRecovery}},
  {{"server_lost_during_split", {"A server is lost during a split.", "Region 分裂期间有服务器失效。"}},
   {"server_expired", &kSplit}},
  {{"server_lost_during_merge", {"A server is lost during a merge.", "Region 合并期间有服务器失效。"}},
   {"server_expired", &kMerge}},
  {{"server_lost_during_snapshot", {"A server is lost during a snapshot.", "快照期间有服务器失效。"}},
   {"server_expired", &kSnapshot}},
  {{"overlapping_recoveries", {"A server is lost while another is being recovered.", "上一台还没恢复完，又有服务器失效。"}},
   {"server_expired", &kRecovery}},
  {{"meta_lost", {"The server of hbase:meta is lost.", "hbase:meta 所在的服务器失效。"}}, {"meta_lost"}},
  {{"no_server_online", {"A region has nowhere to open.", "没有任何服务器可以打开 Region。"}}, {"no_server_online"}},
  {{"transition_interrupted", {"A server is lost with an order to open or close.", "服务器在执行打开或关闭指令时失效。"}},
   {"transition_interrupted"}},
  {{"open_failed", {"A region fails to open.", "Region 打开失败。"}}, {"region_open_failed"}},
  {{"restart_before_expiry", {"A server is back before its old session has expired.", "旧会话还没过期，服务器就已重启。"}},
   {.event = "server_expired", .why = "server_restarted"}},
  {{"death_found_by_new_master", {"Only its WAL tells a new master of a dead server.", "新 Master 仅凭 WAL 目录发现失效的服务器。"}},
   {.event = "server_expired", .why = "logs_without_znode"}},
  {{"zombie_fenced", {"A server that was taken for dead runs into the fence.", "被判定死亡的服务器写入时遭到隔离。"}},
   {.event = "server_aborted", .why = "abort_wal_fenced"}},
  {{"zombie_reports", {"A server that was taken for dead reports to the master.", "被判定死亡的服务器向 Master 汇报。"}},
   {"dead_server_reported"}},
  {{"master_deposed", {"A live master finds that it has been replaced.", "仍在运行的 Master 发现自己已被取代。"}},
   {"master_aborted"}},
  {{"quorum_lost", {"ZooKeeper loses its quorum.", "ZooKeeper 失去多数派。"}}, {"quorum_lost"}},
  {{"wal_cut_short", {"Every replica of a WAL has lost power.", "WAL 的所有副本都经历了断电。"}}, {"wal_cut_short"}},
  {{"torn_wal_tail", {"A WAL ends in half a record.", "WAL 末尾只有半条记录。"}}, {"wal_tail_torn"}},
  {{"unforced_bytes_lost", {"A power loss takes bytes that were not on disk.", "断电带走了尚未落盘的数据。"}},
   {.event = "power_lost", .positive = "unwritten"}},
  {{"wal_pipeline_broken", {"A WAL loses a datanode and rolls.", "WAL 因 DataNode 失效而滚动。"}},
   {.event = "wal_rolled", .why = "wal_pipeline_broken"}},
  {{"replay_skips_flushed_edits", {"A replay meets edits that are in files already.", "回放时遇到已经刷写过的编辑。"}},
   {.event = "wal_replay_finished", .positive = "skipped"}},
  {{"datanode_dead", {"The namenode gives a datanode up.", "NameNode 判定某个 DataNode 死亡。"}}, {"datanode_dead"}},
  {{"flush_failed", {"A flush cannot write its file.", "刷写无法写出文件。"}}, {"flush_failed"}},
  {{"flush_delayed", {"Too many store files hold up a flush.", "HFile 过多，刷写被推迟。"}}, {"flush_delayed"}},
  {{"too_many_wals", {"Too many WAL files force a flush.", "WAL 文件过多，触发强制刷写。"}}, {"too_many_wals"}},
  {{"region_too_busy", {"A full memstore refuses writes.", "MemStore 已满，写入被拒绝。"}}, {"region_too_busy"}},
  {{"writes_blocked", {"A server out of memory blocks writes.", "服务器内存不足，写入被阻塞。"}}, {"writes_blocked"}},
  {{"compaction_cancelled", {"A region closes while it compacts.", "Region 在合并文件途中关闭。"}},
   {"compaction_cancelled"}},
  {{"parent_archived", {"The janitor clears away a parent region.", "CatalogJanitor 清理了父 Region。"}},
   {"parent_archived"}},
  {{"cleaner_spares_file", {"The cleaner meets an old file that is still needed.", "清理器遇到仍被引用的过期文件。"}},
   {.event = "archive_cleaned", .positive = "spared"}},
  {{"bulk_load_meets_split", {"A region splits under a bulk load.", "批量导入途中 Region 发生分裂。"}}, {"bulk_file_cut"}},
  {{"snapshot_restored", {"A table is restored under load.", "表在有负载时从快照恢复。"}}, {"snapshot_restored"}},
  {{"client_gave_up", {"A client runs out of retries.", "客户端用尽了重试次数。"}}, {"client_gave_up"}},
  {{"client_buffer_lost", {"A client dies with buffered writes.", "客户端带着未发送的缓冲写入死亡。"}},
   {"client_buffer_lost"}},
  {{"stale_read", {"A server answers for a region that it has lost.", "服务器为已失去的 Region 返回旧数据。"}},
   {"stale_read"}},
  {{"put_repeated", {"A retried put is applied twice.", "重试的 put 被执行了两次。"}}, {"put_repeated"}},
  {{"increment_repeated", {"A retried increment meets a server without its nonce.", "重试的 increment 到了不认识其 nonce 的服务器。"}},
   {"increment_repeated"}},
  {{"answer_outdated", {"A retried increment is told an older value.", "重试的 increment 得到了较旧的值。"}},
   {"answer_outdated"}},
  {{"writes_lost", {"An audit finds acknowledged writes gone.", "核对时发现已确认的写入丢失。"}}, {"writes_lost"}},
};
// clang-format on

constexpr auto kSituations = [] {
  std::array<Situation, std::size(kRules)> all;
  std::ranges::transform(kRules, all.begin(), &Rule::situation);
  return all;
}();

NodeId who_dies(const Event& event) {
  if (event.kind == "node_crashed" || event.kind == "power_lost") return *event.find<NodeId>("target_node");
  return event.kind == "server_aborted" || event.kind == "master_aborted" ? event.node : NodeId{};
}

bool is_positive(const Event& event, std::string_view field) {
  const auto* size = event.find<ByteSize>(field);
  return (size != nullptr ? size->bytes : *event.find<std::int64_t>(field)) > 0;
}

// Follows what is under way in the cluster.
class Scene {
 public:
  bool shows(const Sign& sign, const Event& event, NodeId dying) const {
    if (sign.event == kDeath ? !dying : sign.event != event.kind) return false;
    if (!sign.why.empty()) return event.find<Reason>("why")->name == sign.why;
    if (!sign.positive.empty()) return is_positive(event, sign.positive);
    return sign.during == nullptr || std::ranges::any_of(under_way_, [&](const UnderWay& one) {
             return one.activity == sign.during && (!one.doer || one.doer == dying);
           });
  }

  void follow(const Event& event, NodeId dying) {
    if (dying) std::erase_if(under_way_, [&](const UnderWay& one) { return one.doer == dying; });
    for (const Activity* activity : kActivities) {
      if (event.kind == activity->begin) under_way_.push_back(of(activity, event));
      if (!std::ranges::contains(activity->ends, event.kind)) continue;
      const auto ended = std::ranges::find(under_way_, of(activity, event));
      if (ended != under_way_.end()) under_way_.erase(ended);
    }
  }

 private:
  struct UnderWay {
    const Activity* activity = nullptr;
    NodeId doer;  // none for a procedure
    RegionId region;
    NodeId server;

    bool operator==(const UnderWay&) const = default;
  };

  static UnderWay of(const Activity* activity, const Event& event) {
    UnderWay one{activity, activity->is_procedure ? NodeId{} : event.node};
    if (const auto* region = event.find<RegionInfo>("region")) {
      one.region = region->id;
    } else if (const auto* server = event.find<NodeId>("server")) {
      one.server = *server;
    }
    return one;
  }

  std::vector<UnderWay> under_way_;
};

}  // namespace

std::span<const Situation> situations() { return kSituations; }

std::vector<std::int64_t> count_situations(const Journal& journal, Time from) {
  std::vector<std::int64_t> counts(std::size(kRules));
  Scene scene;
  for (const Event& event : journal.events()) {
    if (event.time < from || event.kind == "procedure_step") continue;
    const NodeId dying = who_dies(event);
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (scene.shows(kRules[index].sign, event, dying)) ++counts[index];
    }
    scene.follow(event, dying);
  }
  return counts;
}

}  // namespace regionlab::fuzz
