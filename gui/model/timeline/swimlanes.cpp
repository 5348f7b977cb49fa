#include "gui/model/timeline/swimlanes.h"

#include <algorithm>
#include <unordered_map>

#include "base/hash.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kEventsPerSlice = 500;

// What the events at the two ends of a span have in common.
enum class Match : std::uint8_t { nothing, node, target, host, region, region_on_node, wal, procedure };

std::uint64_t number_of(NodeId node) { return std::uint64_t{node.group} << 16 | node.number; }

NodeId target_of(const Event& event) {
  const auto* target = event.find<NodeId>("target_node");
  if (target == nullptr) target = event.find<NodeId>("target");
  return target != nullptr ? *target : event.node;
}

// A datanode shares its host with a region server.
NodeId host_of(NodeId node) { return role_of(node) == Role::datanode ? node_of(Role::server, node.number) : node; }

std::uint64_t key_of(Match match, const Event& event) {
  switch (match) {
    case Match::nothing: return 0;
    case Match::node: return number_of(event.node);
    case Match::target: return number_of(target_of(event));
    case Match::host: return number_of(host_of(target_of(event)));
    case Match::region: return event.find<RegionInfo>("region")->id.value;
    case Match::region_on_node: return key_of(Match::region, event) ^ number_of(event.node);
    case Match::wal: return hash_bytes(*event.find<std::string>("wal")) ^ number_of(event.node);
    case Match::procedure: return static_cast<std::uint64_t>(procedure_id(event)) << 32 | number_of(event.node);
  }
  std::unreachable();
}

NodeId victim_of(const Event& event) {
  if (event.kind == "power_lost") return host_of(target_of(event));
  const bool dies = event.kind == "node_crashed" || event.kind == "server_aborted" || event.kind == "master_aborted";
  return dies ? target_of(event) : NodeId{};
}

Work work_of(const Procedure& root) {
  if (root.name == "ServerCrashProcedure") return Work::recovery;
  return root.name.starts_with("Split") || root.name.starts_with("Merge") ? Work::split : Work::procedure;
}

}  // namespace

struct Swimlanes::Rule {
  Track track;
  Work work;
  Phrase name;
  std::string_view begins;
  Match match = Match::nothing;
  std::array<std::string_view, 3> ends;  // none: it takes no time, or its first event gives its `length`

  NodeId lane_of(const Event& event) const {
    if (begins == "split_started") return *event.find<NodeId>("server");
    if (match == Match::host) return host_of(target_of(event));
    // A fault is recorded by the shell that injected it.
    const NodeId node = target_of(event);
    return track == Track::faults && node && role_of(node) == Role::shell ? NodeId{} : node;
  }
  bool dies_with_node() const { return track != Track::faults && match != Match::region; }
  bool may_overlap() const { return track == Track::compactions || match == Match::nothing; }
};

std::span<const Swimlanes::Rule> Swimlanes::rules() {
  using enum Track;
  using enum Match;
  // clang-format off
  static constexpr Rule kRules[] = {
    {flushes, Work::flush, {"Flush", "刷写"}, "flush_started", region_on_node, {"flush_finished", "flush_failed"}},
    {compactions, Work::compaction, {"Compaction", "合并"}, "compaction_started", region_on_node,
     {"compaction_finished", "compaction_failed", "compaction_cancelled"}},
    {stalls, Work::stall, {"Flush held", "刷写被推迟"}, "flush_delayed", region_on_node,
     {"flush_started", "region_closed"}},
    {stalls, Work::stall, {"Writes refused", "拒绝写入"}, "region_too_busy", region_on_node,
     {"flush_finished", "region_closed"}},
    {stalls, Work::stall, {"All writes wait", "写入全部阻塞"}, "writes_blocked", node, {"writes_unblocked"}},
    {stalls, Work::stall, {"Call queue full", "请求队列已满"}, "call_queue_full"},

    {regions, Work::split, {"Split", "分裂"}, "split_started", region, {"split_finished", "split_rolled_back"}},
    {regions, Work::region, {"Open", "打开"}, "region_opening", region_on_node,
     {"region_opened", "region_open_failed"}},
    {regions, Work::region, {"Close", "关闭"}, "region_closing", region_on_node, {"region_closed"}},
    {regions, Work::recovery, {"Split a WAL", "切分 WAL"}, "wal_split_started", wal,
     {"wal_split_finished", "wal_corrupt"}},
    {regions, Work::recovery, {"Replay", "WAL 回放"}, "wal_replay_started", region_on_node,
     {"wal_replay_finished", "region_open_failed"}},
    {Track::procedures, Work::procedure, {}, "procedure_submitted", procedure, {"procedure_finished"}},

    {load, Work::load, {"Running", "运行中"}, "workload_started", node, {"workload_finished"}},
    {load, Work::load, {"Bulk load", "批量导入"}, "bulk_load_started", node, {"bulk_load_finished"}},
    {retries, Work::stall, {"Retry", "重试"}, "client_retrying"},
    {retries, Work::fault, {"Gave up", "放弃"}, "client_gave_up"},

    {faults, Work::fault, {"Crashed", "崩溃"}, "node_crashed", target, {"node_restarted"}},
    {faults, Work::fault, {"No power", "断电"}, "power_lost", host, {"node_restarted"}},
    {faults, Work::fault, {"Aborted", "已中止"}, "server_aborted", target, {"node_restarted"}},
    {faults, Work::fault, {"Aborted", "已中止"}, "master_aborted", target, {"node_restarted"}},
    {faults, Work::fault, {"Paused", "暂停"}, "node_paused"},
    {faults, Work::fault, {"Isolated", "被隔离"}, "node_isolated", nothing, {"healed"}},
    {faults, Work::fault, {"Slow network", "网络延迟"}, "network_delayed", nothing, {"healed"}},
    {faults, Work::fault, {"Slow disk", "磁盘变慢"}, "disk_slowed", nothing, {"healed"}},
    {faults, Work::fault, {"Slow CPU", "CPU 变慢"}, "cpu_slowed", nothing, {"healed"}},
    {faults, Work::fault, {"Network partition", "网络分区"}, "network_partitioned", nothing, {"healed"}},
    {faults, Work::fault, {"Link cut one way", "单向断网"}, "network_cut_one_way", nothing, {"healed"}},
    {faults, Work::fault, {"No quorum", "失去法定多数"}, "quorum_lost", nothing, {"quorum_regained"}},
    {faults, Work::fault, {"Session killed", "会话被终止"}, "session_killed"},
    {faults, Work::fault, {"Message trapped", "消息被拦截"}, "message_trapped"},
    {faults, Work::fault, {"Check failed", "检查失败"}, "check_failed"},
    {faults, Work::procedure, {"Setting changed", "配置变更"}, "setting_changed"},
    {faults, Work::procedure, {"Joined", "加入集群"}, "server_added"},
    {faults, Work::procedure, {"Elected", "当选"}, "master_elected"},
  };
  // clang-format on
  return kRules;
}

// Those whose spans such an event begins or ends.
std::span<const Swimlanes::Rule* const> Swimlanes::rules_about(std::string_view kind) {
  static const auto kByKind = [] {
    std::unordered_map<std::string_view, std::vector<const Rule*>> by_kind;
    for (const Rule& rule : rules()) {
      by_kind[rule.begins].push_back(&rule);
      for (const std::string_view ending : rule.ends) by_kind[ending].push_back(&rule);
      // After a failover, a step is the first that the new master says of a procedure.
      if (rule.match == Match::procedure) by_kind["procedure_step"].push_back(&rule);
    }
    return by_kind;
  }();
  const auto found = kByKind.find(kind);
  return found == kByKind.end() ? std::span<const Rule* const>() : found->second;
}

Phrase name_of(Track track) {
  constexpr std::array<Phrase, kTracks> kNames{{{"state", "状态"},
                                                {"recovery", "故障恢复"},
                                                {"load", "负载"},
                                                {"retries", "重试"},
                                                {"procedures", "Procedure"},
                                                {"children", "子过程"},
                                                {"their children", "孙过程"},
                                                {"regions", "Region"},
                                                {"stalls", "阻塞"},
                                                {"flushes", "刷写"},
                                                {"compactions", "合并"}}};
  return kNames[static_cast<std::size_t>(track)];
}

Text title_of(const Span& span, const Journal& journal) {
  const Event& event = journal.event(span.began);
  if (span.name.en.empty()) {
    Procedure procedure = Procedure::of(event);
    procedure.name = procedure.short_name();
    return Text::verbatim(procedure.title());
  }
  const auto* region = event.find<RegionInfo>("region");
  return region == nullptr || span.is_phase ? Text::of(span.name) : text("{} {}", "{} {}", span.name, region->label());
}

bool Swimlanes::follow(const Run& furthest, const Chronicle& chronicle) {
  const auto& events = furthest.journal().events();
  if (seen_ == events.size()) return true;
  for (const std::size_t end = std::min(events.size(), seen_ + kEventsPerSlice); seen_ < end; ++seen_)
    take(events[seen_], furthest.since_zero(events[seen_].time), chronicle.procedures());
  if (seen_ < events.size()) return false;
  trace_phases(furthest, chronicle.recoveries());
  return true;
}

void Swimlanes::take(const Event& event, Duration time, const Procedures& procedures) {
  if (const NodeId victim = victim_of(event)) cut_short(victim, event, time);
  for (const Rule* rule : rules_about(event.kind))
    std::ranges::contains(rule->ends, event.kind) ? end(*rule, event, time) : begin(*rule, event, time, procedures);
}

void Swimlanes::begin(const Rule& rule, const Event& event, Duration time, const Procedures& procedures) {
  const Key key{&rule, key_of(rule.match, event)};
  if (!rule.may_overlap() && open_.contains(key)) return;
  Span span{rule.work, rule.name, {time}, event.id};
  Track track = rule.track;
  if (const Procedure* procedure = rule.match == Match::procedure ? procedures.find(procedure_id(event)) : nullptr) {
    span.work = work_of(*procedures.find(procedure->root));
    track = std::array{Track::procedures, Track::children, Track::grandchildren}[std::min(procedure->depth, 2UZ)];
  }
  const NodeId node = rule.lane_of(event);
  if (rule.ends.front().empty()) {
    const auto* length = event.find<Duration>("length");
    span.time.to = time + (length != nullptr ? *length : Duration{});
  } else {
    open_.emplace(key, Open{node, track, track_of(node, track).size()});
  }
  track_of(node, track).push_back(span);
}

void Swimlanes::end(const Rule& rule, const Event& event, Duration time) {
  auto [first, last] = open_.equal_range({&rule, key_of(rule.match, event)});
  // Two stores of a region may be compacting at once.
  if (const auto* took = event.find<Duration>("took"); took != nullptr && rule.may_overlap() && first != last) {
    first = std::ranges::min_element(first, last, {}, [&](const auto& entry) {
      return std::abs((time - *took - span_of(entry.second).time.from).nanos);
    });
    last = std::next(first);
  }
  for (auto entry = first; entry != last; entry = open_.erase(entry)) {
    Span& span = span_of(entry->second);
    span.time.to = time;
    span.ended = event.id;
  }
}

void Swimlanes::cut_short(NodeId node, const Event& event, Duration time) {
  std::erase_if(open_, [&](const auto& entry) {
    if (entry.second.node != node || !entry.first.first->dies_with_node()) return false;
    Span& span = span_of(entry.second);
    span.time.to = time;
    span.ended = event.id;
    span.cut_short = true;
    return true;
  });
}

// A phase can be known only after it began, so these are made anew.
void Swimlanes::trace_phases(const Run& run, std::span<const Recovery> recoveries) {
  for (const Recovery& recovery : recoveries) track_of(recovery.server, Track::recovery).clear();
  for (const Recovery& recovery : recoveries) {
    std::vector<Span>& spans = track_of(recovery.server, Track::recovery);
    const auto time_of = [&](EventId event) { return run.since_zero(run.journal().event(event).time); };
    const auto end_latest = [&](EventId event) {
      spans.back().time.to = time_of(event);
      spans.back().ended = event;
    };
    std::optional<Phase> phase;
    for (const Recovery::Step& step : recovery.steps) {
      if (phase == step.phase) continue;
      if (std::exchange(phase, step.phase)) end_latest(step.event);
      spans.push_back({Work::recovery, wording_of(step.phase).name, {time_of(step.event)}, step.event, 0, true});
    }
    if (recovery.finished != 0) end_latest(recovery.finished);
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return span.time.from; });
  }
}

}  // namespace regionlab::gui
