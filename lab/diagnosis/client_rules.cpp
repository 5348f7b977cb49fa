// Clients that make trouble for themselves.
#include "lab/diagnosis/rules.h"

namespace regionlab::diagnosis {
namespace {

constexpr double kStarved = 0.25;  // of what a client did before
constexpr std::int64_t kFewestRetries = 10;
constexpr double kLeastFlood = 100;           // failed attempts a second
constexpr std::int64_t kPatientAttempts = 5;  // for each operation that is given up

struct ClientInterval {
  Window time;
  std::int64_t succeeded = 0, given_up = 0, failed_attempts = 0;
  double threads = 0;  // in use, on average
  std::map<Exception, std::int64_t> errors;
  bool has_idle_server = false;
};

std::map<NodeId, std::vector<ClientInterval>> follow_clients(const Dashboard& dashboard) {
  std::map<NodeId, std::vector<ClientInterval>> clients;
  for (const Interval& interval : dashboard.intervals) {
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

void find_retry_storms(const Dashboard& dashboard, Findings& findings) {
  for (const auto& [client, history] : follow_clients(dashboard)) {
    std::vector<Finding> storms = starvations_in(history);
    if (storms.empty()) storms = floods_in(history);
    for (Finding& storm : storms) {
      storm.kind = "retry_storm";
      storm.title = text("A retry storm in {}", "{} 出现重试风暴", dashboard.client_name(client));
      storm.view = "metrics";
      storm.node = client;
      findings.push_back(std::move(storm));
    }
  }
}

void find_refused_connections(const Dashboard& dashboard, Findings& findings) {
  std::map<NodeId, std::vector<const Event*>> by_client;
  for (const Event* refusal : dashboard.events("connection_refused"))
    by_client[*refusal->find<NodeId>("client")].push_back(refusal);
  for (const auto& [client, refusals] : by_client) {
    const Event& first = *refusals.front();
    findings.push_back(
        {.kind = "refused_connections",
         .title = text("ZooKeeper refuses {}", "ZooKeeper 拒绝 {} 的连接", dashboard.client_name(client)),
         .evidence = text("From {} on, ZooKeeper turned it away, since its host had all the {} connections that "
                          "maxClientCnxns allows.",
                          "从 {} 起，ZooKeeper 开始拒绝它：其所在主机的连接数已达 maxClientCnxns 的上限 {}。",
                          format_duration(first.time - dashboard.zero), *first.find<std::int64_t>("limit")),
         .cure =
             {"Make one Connection and share it among all threads. A higher "
              "hbase.zookeeper.property.maxClientCnxns only puts the trouble off.",
              "请只创建一个 Connection，供所有线程共用。调大 hbase.zookeeper.property.maxClientCnxns 只是推迟问题。"},
         .when = dashboard.time_around(refusals),
         .view = "metrics",
         .node = client,
         .event = first.id});
  }
}

}  // namespace regionlab::diagnosis
