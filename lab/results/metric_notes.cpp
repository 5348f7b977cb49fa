#include "lab/results/metric_notes.h"

#include <algorithm>
#include <array>

namespace regionlab {
namespace {

using enum MetricNote::Better;

constexpr std::string_view kHotSpots = "hot_row hot_region moving_hot_spot";
constexpr std::string_view kSlowdowns =
    "write_stall retry_storm slow_recovery compaction_backlog cache_pollution hot_row hot_region moving_hot_spot "
    "slow_server compaction_storm refused_connections wide_row";

constexpr Phrase kBunchedKeys{
    "Keys that start alike are stored together, so one server takes them all. Start the key with something that varies "
    "among the requests of one moment, and split the table to match.",
    "开头相同的行键存放在一起，请求都落到同一台服务器上。请让行键以同一时刻各不相同的内容开头，并据此预分区。"};
constexpr Phrase kMismatchedSplits{"The split points do not match the keys that are really written.",
                                   "分区点与实际写入的行键不匹配。"};

constexpr MetricNote kNotes[] = {
    {"operations", {"Operations", "操作数"}},
    {"throughput", {"Throughput", "吞吐量"}, higher, "metrics", kSlowdowns},
    {"p50", {"Median latency", "延迟中位数"}, lower, "metrics", kSlowdowns},
    {"p95", {"95th percentile latency", "P95 延迟"}, lower, "metrics", kSlowdowns},
    {"p99", {"99th percentile latency", "P99 延迟"}, lower, "metrics", kSlowdowns},
    {"p999", {"99.9th percentile latency", "P99.9 延迟"}, lower, "metrics", kSlowdowns},
    {"max_latency", {"Worst latency", "最大延迟"}, lower, "metrics", kSlowdowns},
    {"rpcs", {"Calls to servers", "RPC 次数"}, lower},
    {"failed_operations", {"Failed operations", "失败的操作"}, lower, "metrics", kSlowdowns},
    {"busy_clients", {"Busy client threads", "忙碌的客户端线程"}, lower, "metrics", kSlowdowns},
    {"client_sessions", {"Clients' ZooKeeper sessions", "客户端的 ZooKeeper 会话数"}, lower},
    {"unavailable_seconds", {"Time with rows offline", "不可用时长"}, lower, "recovery", "slow_recovery"},

    {"lost_writes", {"Acknowledged writes lost", "已确认却丢失的写入"}, lower, "recovery", "unlogged_writes"},
    {"lost_buffered_writes", {"Buffered writes lost", "缓冲区中丢失的写入"}, lower, "timeline"},
    {"stale_reads", {"Stale reads", "读到旧值的次数"}, lower, "timeline"},
    {"wrong_answers",
     {"Wrong answers", "错误的查询结果"},
     lower,
     "keys",
     "",
     {"Reads did not return what had been written. Either records share a key, or the keys do not sort as the query "
      "needs.",
      "读到的结果与写入的不符：要么多条记录共用了一个行键，要么行键的排序不符合查询的需要。"}},
    {"expired_answers",
     {"Answers cut short by a TTL", "因 TTL 过期而不完整的结果"},
     lower,
     "store",
     "",
     {"Records had expired while queries still asked for them. Give their family a longer TTL.",
      "查询仍然需要的记录已经过期。请调大其列族的 TTL。"}},
    {"unindexed_rows",
     {"Rows that an index lacks", "索引中缺失的行"},
     lower,
     "timeline",
     "",
     {"Only one row changes atomically, so a client can stop between a record's row and its index.",
      "HBase 只保证单行的原子性，客户端可能在写完主表、尚未写索引时中断。"}},
    {"overwritten_rows",
     {"Rows overwritten", "被覆盖的行"},
     lower,
     "keys",
     "hot_row",
     {"Different records got the same row key, so each replaced the one before. Put something unique into the key.",
      "不同的记录得到了相同的行键，后写的覆盖了先写的。请在行键中加入能唯一区分记录的字段。"}},

    {"hottest_server_share",
     {"Busiest server's share", "最忙服务器的请求占比"},
     lower,
     "keys",
     kHotSpots,
     kBunchedKeys},
    {"hottest_region_share",
     {"Busiest region's share", "最忙 Region 的请求占比"},
     lower,
     "keys",
     kHotSpots,
     kBunchedKeys},
    {"largest_region_share",
     {"Largest region's share", "最大 Region 的数据占比"},
     lower,
     "keys",
     "empty_regions",
     kMismatchedSplits},
    {"empty_regions", {"Empty regions", "空 Region 数"}, lower, "keys", "empty_regions", kMismatchedSplits},
    {"key_bytes",
     {"Row key length", "行键长度"},
     lower,
     "keys",
     "",
     {"The row key is stored again with every cell. Shorten its parts, or write numbers with long().",
      "每个 Cell 都会重复存储行键。请缩短各个部分，或用 long() 以二进制存放数字。"}},

    {"ranges_per_read",
     {"Key ranges per read", "每次读取的范围数"},
     lower,
     "keys",
     "",
     {"A read has to ask once for each prefix under which its rows might lie.",
      "要找的行可能位于多少个前缀之下，一次读取就得分别查询多少次。"}},
    {"rows_read_per_result",
     {"Rows read per result", "每条结果读取的行数"},
     lower,
     "keys",
     "",
     {"Reads go through rows that they do not want. Start the key with what the query is given, followed by what it "
      "sorts by.",
      "读取时扫过了不需要的行。请让行键以查询的已知条件开头，随后是排序字段。"}},
    {"files_per_read", {"Store files per read", "每次读取的文件数"}, lower, "store", "compaction_backlog"},
    {"blocks_per_read",
     {"Blocks per read", "每次读取的数据块数"},
     lower,
     "store",
     "compaction_backlog",
     {"Reads load blocks that hold data they do not want. Keep what is read together in one row and one family.",
      "读取时加载了无关数据所在的块。请把一起读取的数据放在同一行、同一列族中。"}},
    {"bytes_returned", {"Bytes returned", "返回的字节数"}},
    {"cache_hit_ratio", {"Block cache hit ratio", "BlockCache 命中率"}, higher, "metrics", "cache_pollution"},

    {"flushes", {"Flushes", "刷写次数"}, neither, "timeline"},
    {"compactions", {"Compactions", "合并次数"}, neither, "timeline"},
    {"splits", {"Splits", "分裂次数"}, neither, "timeline"},
    {"regions", {"Regions", "Region 数"}, neither, "cluster"},
    {"store_files", {"Store files", "StoreFile 数"}, neither, "store", "compaction_backlog"},
    {"wal_edits_replayed", {"WAL edits replayed", "回放的 WAL 记录数"}, neither, "recovery"},
    {"flushed_bytes", {"Bytes flushed", "刷写的字节数"}, neither, "store"},
    {"compacted_bytes", {"Bytes compacted", "合并重写的字节数"}, neither, "store"},
    {"disk_bytes", {"Bytes on disk", "磁盘占用"}, neither, "store"},
    {"archived_bytes", {"Bytes in the archive", "归档目录占用"}, neither, "store"},
    {"memstore_bytes", {"Bytes in memstores", "MemStore 占用"}, neither, "store"},
};

// A summary has these if they have samples, and those of the second list if they are not zero.
constexpr std::array<std::string_view, 7> kMainMetrics{"operations", "throughput",  "p50",        "p99",
                                                       "regions",    "store_files", "lost_writes"};
constexpr std::array<std::string_view, 11> kMetricsOfNote{
    "failed_operations", "unavailable_seconds", "lost_buffered_writes",
    "stale_reads",       "wrong_answers",       "hottest_server_share",
    "flushes",           "compactions",         "splits",
    "disk_bytes",        "wal_edits_replayed"};

constexpr MetricNote kBlank{};
constexpr MetricNote kOnEvents{.view = "timeline"};
constexpr MetricNote kOnErrors{.better = lower, .findings = kSlowdowns};

}  // namespace

const MetricNote& note_on(std::string_view metric) {
  const auto* found = std::ranges::find(kNotes, metric, &MetricNote::name);
  return found != std::end(kNotes) ? *found : kBlank;
}

const MetricNote& note_on(const Term& term) {
  const Term& subject = subject_of(term);
  if (subject.measure != nullptr) return note_on(subject.measure->name);
  return subject.kind == Term::Kind::errors ? kOnErrors : kOnEvents;
}

std::vector<std::pair<std::string_view, std::string>> main_metrics(
    std::span<const std::pair<std::string, double>> all) {
  std::vector<std::pair<std::string_view, std::string>> chosen;
  for (const auto& [name, value] : all) {
    if (!std::ranges::contains(kMainMetrics, name) && (value == 0 || !std::ranges::contains(kMetricsOfNote, name)))
      continue;
    const Measure& measure = *std::ranges::find(measures(), name, &Measure::name);
    chosen.emplace_back(measure.name, format_measure(value, measure.unit));
  }
  return chosen;
}

}  // namespace regionlab
