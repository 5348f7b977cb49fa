// Hosts whose processors or disks are taken by something other than requests.
#include "engine/protocol/nodes.h"
#include "lab/diagnosis/rules.h"

namespace regionlab::diagnosis {
namespace {

constexpr double kSaturated = 0.5;
constexpr double kTimesTheOthers = 3;
constexpr double kMostFairLoad = 1.5;     // times the others' mean
constexpr double kTellingLatency = 1.25;  // times the others'
constexpr std::int64_t kFewestOperations = 20;

struct HostLoad {
  double cpu = 0, disk = 0;
  bool compacts = false;
  Histogram latency;

  double strain() const { return std::max(cpu, disk); }
};

std::map<NodeId, HostLoad> loads_in(const Interval& interval) {
  std::map<NodeId, HostLoad> hosts;
  for (const Frame* frame : interval.frames) {
    for (const Frame::ServerRow& row : frame->servers) {
      HostLoad& host = hosts[row.server];
      host.cpu += ratio(row.cpu_share, interval.frames.size());
      host.disk += ratio(row.disk_share, interval.frames.size());
      host.compacts = host.compacts || row.compactions > 0;
    }
    for (const auto& [series, service] : frame->services) {
      if (const auto host = hosts.find(series.server); host != hosts.end()) host->second.latency += service.latency;
    }
  }
  return hosts;
}

struct Sluggishness {
  Window time;
  Duration p99, others_p99;
  double cpu = 0, disk = 0;
};

// The server that works hardest in an interval, if it struggles without having more to do than the rest.
std::optional<std::pair<NodeId, Sluggishness>> slow_server_in(const Interval& interval) {
  const std::map<NodeId, HostLoad> hosts = loads_in(interval);
  if (hosts.size() < 2 || interval.is_outage()) return std::nullopt;
  const auto& [server, own] =
      *std::ranges::max_element(hosts, {}, [](const auto& host) { return host.second.strain(); });
  HostLoad others;
  for (const auto& [node, host] : hosts) {
    if (node == server) continue;
    others.cpu = std::max(others.cpu, host.cpu);
    others.disk = std::max(others.disk, host.disk);
    others.latency += host.latency;
  }
  const bool has_fair_load =
      std::min(own.latency.count(), others.latency.count()) >= kFewestOperations &&
      ratio(own.latency.count(), others.latency.count()) <= ratio(kMostFairLoad, hosts.size() - 1);
  // By the median, since a flush moves the tail of a healthy server too.
  const bool answers_late = own.latency.percentile(0.5) > others.latency.percentile(0.5).scaled(kTimesTheOthers);
  // Once clients run out of threads, every server's calls are late. Then only the strain tells.
  const bool strains_alone = !own.compacts && own.strain() > kTimesTheOthers * others.strain();
  if (own.strain() < kSaturated || !has_fair_load || !(answers_late || strains_alone)) return std::nullopt;
  return std::pair{server, Sluggishness{interval.time, own.latency.percentile(0.99), others.latency.percentile(0.99),
                                        own.cpu, own.disk}};
}

struct Storm {
  Window time;
  std::size_t servers = 0;
  Histogram latency;
};

}  // namespace

void find_slow_servers(const Dashboard& dashboard, Findings& findings) {
  std::map<NodeId, std::vector<Sluggishness>> symptoms;
  for (const Interval& interval : settled_intervals(dashboard)) {
    if (const auto slow = slow_server_in(interval)) symptoms[slow->first].push_back(slow->second);
  }
  for (const auto& [server, own] : symptoms) {
    for (const std::span<const Sluggishness> episode : episodes_of(own)) {
      const Sluggishness& worst = *std::ranges::max_element(episode, {}, &Sluggishness::p99);
      Text evidence =
          text("{}, its host's CPU was {} busy and its disk {}, with no more than its share of the requests.",
               "{}，它的请求量并不比别的服务器多，所在主机的 CPU 利用率却为 {}，磁盘为 {}。", during(time_of(episode)),
               format_percent(worst.cpu), format_percent(worst.disk));
      // A busy disk may hold up only flushes at first.
      if (worst.p99 > worst.others_p99.scaled(kTellingLatency)) {
        evidence = evidence + text(" Its p99 reached {}, against {} elsewhere.", "它的 p99 达到 {}，其他服务器为 {}。",
                                   format_duration(worst.p99), format_duration(worst.others_p99));
      }
      findings.push_back(
          {.kind = "slow_server",
           .title = text("{} is slow", "{} 响应缓慢", name_of(server)),
           .evidence = evidence,
           .cure =
               {"Look for another job, a failing disk or a large compaction on that host. Until it is mended, move its "
                "regions away.",
                "请检查该主机上是否有其他任务、故障磁盘或大规模合并。修复之前，先把它的 Region 迁走。"},
           .when = time_of(episode),
           .view = "metrics",
           .node = server});
    }
  }
}

void find_compaction_storms(const Dashboard& dashboard, Findings& findings) {
  std::vector<Storm> symptoms;
  Histogram calm;
  for (const Interval& interval : settled_intervals(dashboard)) {
    const std::map<NodeId, HostLoad> hosts = loads_in(interval);
    Storm storm{interval.time};
    for (const auto& [server, host] : hosts) {
      storm.servers += host.compacts && host.disk >= kSaturated ? 1 : 0;
      storm.latency += host.latency;
    }
    if (storm.servers == 0) calm += storm.latency;
    if (storm.servers > 1 && 2 * storm.servers > hosts.size()) symptoms.push_back(std::move(storm));
  }
  for (const std::span<const Storm> episode : episodes_of(symptoms)) {
    Histogram latency;
    for (const Storm& storm : episode) latency += storm.latency;
    if (calm.count() < kFewestOperations || latency.percentile(0.99) < calm.percentile(0.99).scaled(kTimesTheOthers))
      continue;
    findings.push_back(
        {.kind = "compaction_storm",
         .title = {"A compaction storm", "合并风暴"},
         .evidence = text("{}, compactions kept the disks of {} servers busy at once, and p99 rose from {} to {}.",
                          "{}，{} 台服务器的磁盘同时被合并占用，p99 从 {} 升到 {}。", during(time_of(episode)),
                          std::ranges::max(episode, {}, &Storm::servers).servers,
                          format_duration(calm.percentile(0.99)), format_duration(latency.percentile(0.99))),
         .cure = {"Run major compactions off peak, a few regions at a time, or lower "
                  "hbase.hstore.compaction.throughput.higher.bound.",
                  "请把大合并安排在低峰期，每次只做少数几个 Region，或调低 "
                  "hbase.hstore.compaction.throughput.higher.bound。"},
         .when = time_of(episode),
         .view = "timeline"});
  }
}

}  // namespace regionlab::diagnosis
