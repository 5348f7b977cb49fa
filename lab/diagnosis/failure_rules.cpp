// Servers that are dead, and clients that make it worse.
#include "engine/protocol/nodes.h"
#include "lab/diagnosis/recoveries.h"
#include "lab/diagnosis/rules.h"

namespace regionlab::diagnosis {
namespace {

constexpr Duration kNoticeableOutage = 3_s;

constexpr double kStarved = 0.25;  // of what a client did before
constexpr std::int64_t kFewestRetries = 10;
constexpr double kLeastFlood = 100;           // failed attempts a second
constexpr std::int64_t kPatientAttempts = 5;  // for each operation that is given up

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
void add_circumstances(Finding& finding, const Chart& chart, Time began, const Event& declared_dead) {
  for (const Event* expiry : chart.events("session_expired")) {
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
  for (EventId id = declared_dead.id; id <= chart.journal.events().size(); ++id) {
    const Event& event = chart.journal.event(id);
    if (!is_next_word_of_it(event)) continue;
    if (event.kind != "server_aborted") return;
    finding.evidence = finding.evidence + text(" It was not dead: at {} it found itself replaced, and aborted.",
                                               "它其实没有宕机：在 {} 它发现自己已被接替，于是中止运行。",
                                               format_duration(event.time - chart.zero));
    finding.cure = {
        "A pause or a network fault outlasted its session. Look in its GC log, and shorten the pauses. A longer "
        "zookeeper.session.timeout rides them out, but finds real deaths later.",
        "停顿或网络故障的时间超过了会话超时。请查看它的 GC 日志，设法缩短停顿。调大 zookeeper.session.timeout "
        "可以扛过去，但真正宕机时也会发现得更晚。"};
    return;
  }
}

// Of a server that no master has declared dead yet.
void add_what_is_awaited(Finding& finding, const Chart& chart, Time began) {
  const bool has_expired = std::ranges::any_of(chart.events("session_expired"), [&](const Event* expiry) {
    return *expiry->find<NodeId>("server") == finding.node && expiry->time >= began;
  });
  if (has_expired) finding.cure = Text::of(kKeepABackupMaster);
  finding.evidence =
      finding.evidence +
      (has_expired
           ? Text{" Its session has expired, but no master has acted.", "它的会话已经过期，但还没有 Master 来处理。"}
           : Text{" Its ZooKeeper session has not expired yet.", "它的 ZooKeeper 会话还没有过期。"});
}

struct ClientInterval {
  Window time;
  std::int64_t succeeded = 0, given_up = 0, failed_attempts = 0;
  double threads = 0;  // in use, on average
  std::map<Exception, std::int64_t> errors;
  bool has_idle_server = false;
};

std::map<NodeId, std::vector<ClientInterval>> follow_clients(const Chart& chart) {
  std::map<NodeId, std::vector<ClientInterval>> clients;
  for (const Interval& interval : chart.intervals) {
    std::map<NodeId, ClientInterval> now;
    for (const Frame* frame : interval.frames) {
      for (const auto& [series, service] : frame->services) {
        now[series.client].succeeded += service.succeeded();
        now[series.client].given_up += service.failed;
      }
      for (const Frame::BusyRow& row : frame->busy)
        now[row.client].threads += row.thread_time.seconds() / interval.seconds();
      for (const Frame::ErrorRow& row : frame->errors) {
        now[row.client].errors[row.exception] += row.count;
        now[row.client].failed_attempts += row.count;
      }
    }
    for (auto& [client, use] : now) {
      use.time = interval.time;
      use.has_idle_server = std::ranges::any_of(interval.last().servers, [](const Frame::ServerRow& server) {
        return server.regions > 0 && server.busy_handlers == 0;
      });
      clients[client].push_back(std::move(use));
    }
  }
  return clients;
}

// Nothing, if they are too few to speak of.
std::optional<Text> tell_failed_attempts(std::span<const ClientInterval> history, Window when) {
  std::map<Exception, std::int64_t> errors;
  std::int64_t failures = 0;
  // The first attempts fail just before the trouble shows.
  for (const ClientInterval& now : history) {
    if (now.time.to < when.from || now.time.from >= when.to) continue;
    for (const auto& [exception, count] : now.errors) errors[exception] += count;
    failures += now.failed_attempts;
  }
  if (failures < kFewestRetries) return std::nullopt;
  const Exception commonest = std::ranges::max_element(errors, {}, [](const auto& each) { return each.second; })->first;
  return text(" {} attempts failed, most with {}.", "共有 {} 次尝试失败，多为 {}。", format_count(failures),
              name_of(commonest));
}

// Retries hold all of a client's threads.
std::vector<Finding> starvations_in(std::span<const ClientInterval> history) {
  const double pool = std::ranges::max_element(history, {}, &ClientInterval::threads)->threads;
  std::vector<ClientInterval> symptoms;
  std::int64_t done = 0, calm_intervals = 0;
  for (const ClientInterval& now : history) {
    const bool is_starved = ratio(now.succeeded, ratio(done, calm_intervals)) < kStarved && done > 0;
    if (is_starved && now.threads >= 0.9 * pool && pool > 1.5 && now.has_idle_server) {
      symptoms.push_back(now);
    } else if (symptoms.empty()) {
      done += now.succeeded;
      ++calm_intervals;
    }
  }
  std::vector<Finding> storms;
  for (const std::span<const ClientInterval> episode : episodes_of(symptoms)) {
    const Window when = time_of(episode);
    const std::optional<Text> attempts = tell_failed_attempts(history, when);
    if (!attempts) continue;
    std::int64_t succeeded = 0;
    for (const ClientInterval& now : episode) succeeded += now.succeeded;
    storms.push_back(
        {.evidence = text("{0}, its {1:.0f} threads were all taken while servers stood idle, and it got {2} of its "
                          "usual work done.",
                          "{0}，它的 {1:.0f} 个线程全部被占用，服务器却闲着，吞吐量只有平时的 {2}。", during(when),
                          pool, format_percent(ratio(ratio(succeeded, episode.size()), ratio(done, calm_intervals)))) +
                     *attempts,
         .cure = {"Threads that retry one server starve the calls to all others. Fail fast, with a lower "
                  "hbase.client.retries.number and hbase.client.operation.timeout, and let the application decide.",
                  "线程都耗在重试同一台服务器上，发往其他服务器的请求也被饿死。请调小 hbase.client.retries.number 和 "
                  "hbase.client.operation.timeout，快速失败，交给应用处理。"},
         .when = when});
  }
  return storms;
}

// A client with threads to spare is never starved, but sends more retries than work.
std::vector<Finding> floods_in(std::span<const ClientInterval> history) {
  std::vector<ClientInterval> symptoms;
  for (const ClientInterval& now : history) {
    if (ratio(now.failed_attempts, (now.time.to - now.time.from).seconds()) >= kLeastFlood &&
        now.failed_attempts > std::max(now.succeeded, kPatientAttempts * now.given_up)) {
      symptoms.push_back(now);
    }
  }
  std::vector<Finding> storms;
  for (const std::span<const ClientInterval> episode : episodes_of(symptoms)) {
    const Window when = time_of(episode);
    storms.push_back(
        {.evidence = text("{}, its retries outnumbered the operations that it got done.",
                          "{}，它的重试次数超过了成功的操作数。", during(when)) +
                     tell_failed_attempts(history, when).value_or(Text{}),
         .cure =
             {"Retrying sooner brings no region back sooner. Back off, with a longer hbase.client.pause, and give up "
              "earlier, with a lower hbase.client.retries.number.",
              "重试得再快，Region 也不会更早恢复。请调大 hbase.client.pause 以放缓重试，并调小 "
              "hbase.client.retries.number，尽早放弃。"},
         .when = when});
  }
  return storms;
}

}  // namespace

void find_slow_recoveries(const Chart& chart, Findings& findings) {
  RecoveryTracer tracer;
  for (const Event& event : chart.journal.events()) tracer.take(event);
  for (const Recovery& recovery : tracer.recoveries()) {
    if (recovery.regions.empty()) continue;
    const Time began = chart.journal.event(recovery.steps.front().event).time;
    const Time ended = recovery.finished != 0 ? chart.journal.event(recovery.finished).time : chart.now;
    if (began < chart.zero || ended - began < kNoticeableOutage) continue;
    const auto lengths = phase_lengths(recovery, chart.journal, chart.now);
    const auto* longest = std::ranges::max_element(lengths);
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
             format_duration(began - chart.zero),
             recovery.finished != 0 ? Phrase{"took", "用了"} : Phrase{"has so far taken", "至今已用"},
             format_duration(ended - began), wording_of(phase).name,
             format_percent(ratio(longest->nanos, (ended - began).nanos)), phases),
         .cure = cure_of(phase),
         .when = {began - chart.zero, ended - chart.zero},
         .view = "recovery",
         .node = recovery.server});
    if (recovery.steps.size() > 1) {
      findings.back().event = recovery.steps[1].event;
      add_circumstances(findings.back(), chart, began, chart.journal.event(recovery.steps[1].event));
    } else {
      add_what_is_awaited(findings.back(), chart, began);
    }
  }
}

void find_outages(const Chart& chart, Findings& findings) {
  std::map<TableIndex, std::vector<Window>> outages;
  for (const Frame& frame : chart.metrics.frames()) {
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
           .title = text("Rows of {} out of reach", "{} 的部分行无法访问", chart.metrics.tables()[table]),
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

void find_retry_storms(const Chart& chart, Findings& findings) {
  for (const auto& [client, history] : follow_clients(chart)) {
    std::vector<Finding> storms = starvations_in(history);
    if (storms.empty()) storms = floods_in(history);
    for (Finding& storm : storms) {
      storm.kind = "retry_storm";
      storm.title = text("A retry storm in {}", "{} 出现重试风暴", chart.client_name(client));
      storm.view = "metrics";
      storm.node = client;
      findings.push_back(std::move(storm));
    }
  }
}

}  // namespace regionlab::diagnosis
