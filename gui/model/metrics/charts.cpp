#include "gui/model/metrics/charts.h"

#include <cmath>

#include "base/ratio.h"
#include "gui/model/charts/axes.h"
#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

constexpr Phrase kNoOperations{"No workload has run yet", "还没有负载在运行"};
constexpr Phrase kNoServer{"No region server is running", "没有正在运行的 RegionServer"};

}  // namespace

const std::vector<Chart>& charts() {
  using enum Curve;
  using enum Chart::Unit;
  // clang-format off
  static const std::vector<Chart> kCharts = {
    {"throughput", {"Operations a second", "每秒操作数"},
     {"Operations of the workloads that succeeded. Errors are attempts that failed, whether or not a retry then worked.",
      "各负载成功完成的操作。“错误”指失败的尝试，不论之后的重试是否成功。"},
     kNoOperations, number,
     {{writes, {"write", "写"}}, {gets, {"get", "Get"}}, {scans, {"scan", "Scan"}}, {errors, {"error", "错误"}}}},
    {"latency", {"Latency", "延迟"},
     {"As the application sees it, with retries and the wait for a client thread. An operation counts when it ends, so "
      "an outage shows as a gap and then a spike. Each step up is ten times slower.",
      "应用看到的延迟，包含重试和等待客户端线程的时间。操作结束时才计入，所以故障表现为先中断、后尖峰。纵轴为对数刻度。"},
     kNoOperations, seconds, {{p50, {"p50", "p50"}}, {p99, {"p99", "p99"}}, {worst, {"max", "最大"}}}},
    {"handlers", {"Handlers and call queues", "Handler 与请求队列"},
     {"A handler stays with one call until it replies, also while it waits for a disk or a lock. Calls queue once all "
      "of a server's handlers are busy.",
      "Handler 从接手请求到回复一直被占用，等磁盘、等锁时也不例外。一台服务器的 Handler 全忙时，请求开始排队。"},
     kNoServer, number, {{busy_handlers, {"busy", "繁忙"}}, {queued_calls, {"queued", "排队"}}}},
    {"skew", {"Share of all requests", "请求占比"},
     {"What the busiest server and the busiest region take. With even load, N servers take an Nth each.",
      "最忙的服务器和最忙的 Region 各占多少。负载均匀时，N 台服务器各占 1/N。"},
     {"No request has reached a server", "还没有请求到达服务器"}, share,
     {{hottest_server, {"top server", "最忙服务器"}}, {hottest_region, {"top region", "最忙 Region"}}}},
    {"backlog", {"Flush and compaction queues", "刷写与合并队列"},
     {"Flushes and compactions that wait or run, and the most files in any one store. When compaction falls behind, "
      "files pile up until flushes are held.",
      "等待或进行中的刷写与合并，以及单个 Store 的最多文件数。合并跟不上时文件不断堆积，最终刷写会被推迟。"},
     kNoServer, number,
     {{queued_flushes, {"flush", "刷写"}}, {compactions, {"compaction", "合并"}}, {most_store_files, {"files", "文件"}}}},
    {"cache", {"Block cache", "BlockCache"},
     {"The share of the blocks that reads asked for which were in memory. Each miss is a read from HDFS.",
      "读请求所需的块已在内存中的比例。每次未命中都要读一次 HDFS。"},
     {"No read has needed a store file", "还没有读请求用到 HFile"}, share, {{hit_ratio, {"hit ratio", "命中率"}}}},
    {"memory", {"Memory", "内存"},
     {"Memstores grow with each write and drop at each flush. The block cache fills with what is read.",
      "MemStore 随写入增长，每次刷写后回落；BlockCache 随读取逐渐填满。"},
     kNoServer, bytes, {{memstore, {"memstores", "MemStore"}}, {cache, {"cache", "BlockCache"}}}},
    {"hosts", {"Busiest host", "最忙的主机"},
     {"The share of the time for which the busiest processor and the busiest disk were at work.",
      "最忙的 CPU 和最忙的磁盘处于工作状态的时间占比。"},
     kNoServer, share, {{cpu, {"CPU", "CPU"}}, {disk, {"disk", "磁盘"}}}},
    {"reads", {"Cost of a read", "每次读的开销"},
     {"Store files and data blocks that a get or a scan looks into. Flushes raise it; compactions and Bloom filters "
      "lower it.",
      "一次 Get 或 Scan 要查看的 HFile 数和数据块数。刷写使它上升，合并和布隆过滤器使它下降。"},
     {"Nothing has been read", "还没有读请求"}, number,
     {{files_per_read, {"files", "文件"}}, {blocks_per_read, {"blocks", "块"}}}},
  };
  // clang-format on
  return kCharts;
}

std::string Chart::format(double value) const {
  switch (unit) {
    case Unit::number: return format_number(value);
    case Unit::seconds: return value >= 60 ? format_number(value) + " s" : format_duration({std::llround(value * 1e9)});
    case Unit::bytes: return format_size(std::llround(value));
    case Unit::share: return format_percent(value);
  }
  std::unreachable();
}

float ValueScale::height_of(double value) const {
  return is_logarithmic() ? share_of(std::log(std::max(value, bottom) / bottom), std::log(top / bottom))
                          : share_of(value, top);
}

std::vector<double> ValueScale::levels(std::size_t most) const {
  if (!is_logarithmic()) return most < 3 ? std::vector{0.0, top} : std::vector{0.0, top / 2, top};
  const double decades = std::round(std::log10(top / bottom));
  const double step = std::ceil(decades / static_cast<double>(std::max(most, 2UZ) - 1));
  std::vector<double> levels;
  for (int nth = 0; nth * step <= decades; ++nth) levels.push_back(top / std::pow(10.0, nth * step));
  return levels;
}

ValueScale scale_for(const Chart& chart, std::span<const Trends* const> runs, Window window) {
  double least = 1e-3;
  double most = 0;
  std::vector<double> firsts;
  for (const Trends* trends : runs) {
    if (trends == nullptr) continue;
    const TimeColumns& columns = trends->columns();
    for (std::size_t column = columns.column_of(window.from); column <= columns.column_of(window.to); ++column) {
      for (const Chart::Line& line : chart.lines) {
        const double value = trends->at(line.curve, column).value_or(0);
        most = std::max(most, value);
        if (value > 0) least = std::min(least, value);
        if (value > 0 && &line == chart.lines.data()) firsts.push_back(value);
      }
    }
  }
  // Clients that catch up after an outage would flatten all the rest.
  double top = most;
  if (chart.lines.front().curve == Curve::writes && firsts.size() >= 20) {
    std::ranges::sort(firsts);
    const double usual = firsts[firsts.size() * 3 / 4];
    if (firsts.back() == most && most > 6 * usual) top = 3 * usual;
  }
  switch (chart.unit) {
    case Chart::Unit::number: return {0, 2 * std::ceil(round_ceiling(std::max(top, 2.0) / 2)), most};
    case Chart::Unit::share: return {0, 1};
    case Chart::Unit::bytes: return {0, std::exp2(std::ceil(std::log2(std::max(most, 1024.0))))};
    case Chart::Unit::seconds: break;
  }
  return {std::pow(10.0, std::floor(std::log10(least))), std::pow(10.0, std::ceil(std::log10(std::max(most, 2e-3))))};
}

}  // namespace regionlab::gui
