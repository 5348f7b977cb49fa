#include "lab/diagnosis/recoveries.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "engine/protocol/nodes.h"

namespace regionlab {
namespace {

constexpr PhaseWording kWordings[] = {
    {{"Detect", "发现宕机"},
     {"the session expires", "等待会话过期"},
     {"Nobody acts until the server's ZooKeeper session has expired. Until then it might only be slow.",
      "在该服务器的 ZooKeeper 会话过期之前，没有节点会采取行动，因为它也许只是变慢了。"}},
    {{"Fence", "隔离 WAL"},
     {"lock it out of its WAL", "禁止其再写入"},
     {"The master renames the server's WAL directory and HDFS revokes its lease, so that even a server which is still "
      "alive can never write again.",
      "Master 重命名该服务器的 WAL 目录，HDFS 收回其租约。这样，即使它还活着，也无法再写入。"}},
    {{"Split WAL", "切分 WAL"},
     {"sort edits by region", "按 Region 归类"},
     {"One WAL holds the edits of all the server's regions. Live servers sort them into a recovered.edits file for "
      "each.",
      "一份 WAL 混有该服务器所有 Region 的修改。存活的服务器将其按 Region 分别写入 recovered.edits 文件。"}},
    {{"Assign", "重新分配"},
     {"pick new servers", "选择新的服务器"},
     {"The master gives each region to a live server. No data moves, as the files are in shared storage.",
      "Master 把每个 Region 交给一台存活的服务器。文件都在共享存储中，因此无需搬运数据。"}},
    {{"Replay", "回放"},
     {"rebuild the memstores", "重建 MemStore"},
     {"The new server applies the edits that no store file holds, flushes them, and opens the region.",
      "新服务器重新应用 HFile 中没有的修改，将其刷写，然后让 Region 上线。"}},
};

// The region server whose process this event ends, if any.
NodeId victim_of(const Event& event) {
  if (event.kind == "server_aborted") return event.node;
  const auto* target = event.find<NodeId>("target_node");
  if (target == nullptr) return {};
  if (event.kind == "power_lost" && role_of(*target) == Role::datanode) return node_of(Role::server, target->number);
  return (event.kind == "node_crashed" || event.kind == "power_lost") && role_of(*target) == Role::server ? *target
                                                                                                          : NodeId{};
}

// Takes an event about the dead server.
void advance(Recovery& recovery, const Event& event) {
  if (event.kind == "lease_recovery_started") recovery.awaits_lease = true;
  if (event.kind == "lease_recovered") recovery.awaits_lease = false;
  if (event.kind == "server_expired" || event.kind == "wal_fenced" || event.kind == "lease_recovery_started") {
    recovery.steps.push_back({event.id, Phase::fence});
  } else if (event.kind == "lease_recovered" || event.kind == "wal_split_finished") {
    // Files that were already closed are split at once, while the open one still holds everything up.
    recovery.steps.push_back({event.id, recovery.awaits_lease ? Phase::fence : Phase::split});
  } else if (event.kind == "recovery_assigning") {
    recovery.steps.push_back({event.id, Phase::assign});
  } else if (event.kind == "recovery_finished") {
    recovery.finished = event.id;
  }
}

}  // namespace

const PhaseWording& wording_of(Phase phase) { return kWordings[static_cast<std::size_t>(phase)]; }

std::array<Duration, kPhases> phase_lengths(const Recovery& recovery, const Journal& journal, Time now) {
  const auto has_happened = [&](EventId event) { return event != 0 && event <= journal.events().size(); };
  std::array<Duration, kPhases> lengths{};
  Time end = has_happened(recovery.finished) ? journal.event(recovery.finished).time : now;
  for (const Recovery::Step& step : std::views::reverse(recovery.steps)) {
    if (!has_happened(step.event)) continue;
    const Time start = journal.event(step.event).time;
    lengths[static_cast<std::size_t>(step.phase)] += std::exchange(end, start) - start;
  }
  return lengths;
}

void RecoveryTracer::take(const Event& event) {
  if (event.kind == "region_opened") homes_[event.find<RegionInfo>("region")->id] = event.node;
  if (event.kind == "region_closed") homes_.erase(event.find<RegionInfo>("region")->id);
  if (const NodeId victim = victim_of(event)) recovery_of_this_life(victim, event.id);
  if (const auto* target = event.find<NodeId>("target_node"); target != nullptr && event.kind == "node_restarted") {
    if (role_of(*target) == Role::server) recovery_of_life_.erase(*target);
  }

  if (const auto* server = event.find<NodeId>("server"); server != nullptr && role_of(*server) == Role::server) {
    Recovery* recovery = oldest_unfinished(*server);
    // A server that is only paused or cut off has been silent since the fault that the expiry names as its cause.
    // The session of one that crashed can also expire long after it has been restarted and recovered.
    const auto began_with_cause = [&](const Recovery& earlier) {
      return earlier.server == *server && earlier.steps.front().event == event.cause;
    };
    if (event.kind == "session_expired" && recovery == nullptr && !recovery_of_life_.contains(*server) &&
        std::ranges::none_of(recoveries_, began_with_cause)) {
      recovery = &recovery_of_this_life(*server, event.cause != 0 ? event.cause : event.id);
      recovery->known_from = event.id;
    }
    if (recovery != nullptr) advance(*recovery, event);
  }

  const bool replays = event.kind.starts_with("wal_replay_");
  if (!replays && event.kind != "region_opened") return;
  const RegionId region = event.find<RegionInfo>("region")->id;
  for (Recovery& recovery : recoveries_) {
    if (recovery.finished != 0 || !std::ranges::contains(recovery.regions, region)) continue;
    recovery.steps.push_back({event.id, replays ? Phase::replay : recovery.steps.back().phase});
  }
}

Recovery& RecoveryTracer::recovery_of_this_life(NodeId server, EventId beginning) {
  const auto [entry, is_new] = recovery_of_life_.try_emplace(server, recoveries_.size());
  if (is_new) {
    Recovery& recovery =
        recoveries_.emplace_back(Recovery{.server = server, .steps = {{beginning}}, .known_from = beginning});
    for (const auto& [region, home] : homes_) {
      if (home == server) recovery.regions.push_back(region);
    }
  }
  return recoveries_[entry->second];
}

Recovery* RecoveryTracer::oldest_unfinished(NodeId server) {
  const auto found = std::ranges::find_if(
      recoveries_, [&](const Recovery& recovery) { return recovery.server == server && recovery.finished == 0; });
  return found == recoveries_.end() ? nullptr : &*found;
}

}  // namespace regionlab
