// Trouble with flushes and compactions.
#include <set>

#include "engine/protocol/nodes.h"
#include "lab/diagnosis/rules.h"

namespace regionlab::diagnosis {
namespace {

// A minor compaction takes ten files at most, so a store that stays above that is not being kept up with.
constexpr std::int64_t kManyFiles = 10;
constexpr std::size_t kManyForcedFlushes = 10;

struct Crowding {
  Window time;
  NodeId server;
  std::int64_t files = 0;
  bool is_compacting = false;
};

std::string size_in(const Event& event, std::string_view field) {
  return format_size(event.find<ByteSize>(field)->bytes);
}

Finding about(const Dashboard& dashboard, const std::vector<const Event*>& events, Finding finding) {
  finding.when = dashboard.time_around(events);
  finding.view = "store";
  finding.node = events.front()->node;
  finding.event = events.front()->id;
  if (const auto* region = events.front()->find<RegionInfo>("region")) {
    finding.region = region->id;
    finding.table = dashboard.index_of(region->table);
  }
  return finding;
}

Text servers_of(const std::vector<const Event*>& events) {
  std::set<NodeId> servers;
  for (const Event* event : events) servers.insert(event->node);
  return servers.size() == 1 ? Text::verbatim(name_of(*servers.begin()))
                             : text("{} servers", "{} 台服务器", servers.size());
}

std::int64_t refusals(const Metrics& metrics) {
  std::int64_t count = 0;
  for (const Frame& frame : metrics.frames()) {
    for (const Frame::ErrorRow& row : frame.errors)
      count += row.exception == Exception::region_too_busy ? row.count : 0;
  }
  return count;
}

double disk_share(const Metrics& metrics, Window time, NodeId server) {
  double shares = 0;
  std::int64_t frames = 0;
  metrics.for_each_frame(time, [&](const Frame& frame) {
    const auto row = std::ranges::find(frame.servers, server, &Frame::ServerRow::server);
    shares += row != frame.servers.end() ? row->disk_share : 0;
    ++frames;
  });
  return ratio(shares, frames);
}

Finding tell_refused_writes(const Dashboard& dashboard, const std::vector<const Event*>& stalls) {
  const Event& first = *stalls.front();
  const RegionInfo& region = *first.find<RegionInfo>("region");
  const bool waits_for_compaction = std::ranges::any_of(stalls, [&](const Event* stall) {
    return stall->cause != 0 && dashboard.journal.event(stall->cause).kind == "flush_delayed";
  });
  Finding finding = about(dashboard, stalls, {.kind = "write_stall"});
  finding.title = text("Writes stall on {}", "{} 出现写入阻塞", servers_of(stalls));
  finding.evidence = text(
      "{0}, writes were refused with RegionTooBusyException {1} times. First the memstores of {2} on {3} reached {4}, "
      "over the limit of {5}.",
      "{0}，写入被 RegionTooBusyException 拒绝了 {1} 次。最先是 {3} 上 {2} 的 MemStore 达到 {4}，超过上限 {5}。",
      during(finding.when), format_count(refusals(dashboard.metrics)), region.label(), name_of(first.node),
      size_in(first, "size"), size_in(first, "limit"));
  if (waits_for_compaction) {
    finding.evidence = finding.evidence + Text{" Flushes were waiting for compactions.", "刷写当时在等待合并。"};
    finding.cure = {
        "Let compactions catch up. Raising hbase.hstore.blockingStoreFiles buys time, at the readers' cost.",
        "先让合并跟上。调大 hbase.hstore.blockingStoreFiles 可以争取时间，但读取会变慢。"};
  } else {
    finding.evidence = finding.evidence + text(" That host's disk was {} busy.", "该主机的磁盘利用率为 {}。",
                                               format_percent(disk_share(dashboard.metrics, finding.when, first.node)));
    finding.cure = {
        "Writes come faster than flushes end. Spread them over more regions and servers, look for a slow "
        "disk, or bulk-load. A higher hbase.hregion.memstore.block.multiplier only rides out a burst.",
        "写入比刷写快。请把写入分散到更多 Region 和服务器，检查是否有慢盘，或改用 BulkLoad。调大 "
        "hbase.hregion.memstore.block.multiplier 只能扛过短时突发。"};
  }
  return finding;
}

Finding tell_blocked_writes(const Dashboard& dashboard, const std::vector<const Event*>& blocks) {
  const Event& first = *blocks.front();
  Finding finding = about(dashboard, blocks, {.kind = "write_stall"});
  finding.title = text("All writes stall on {}", "{} 的全部写入被阻塞", servers_of(blocks));
  finding.evidence =
      text("{0}, memstores reached a server's global limit of {1}, and held up every write to it. Times: {2}.",
           "{0}，MemStore 总量 {2} 次达到服务器的全局上限 {1}，其上的所有写入都只能等待。", during(finding.when),
           size_in(first, "limit"), format_count(std::ssize(blocks)));
  finding.cure = {
      "Give each server fewer regions that take writes, or more memstore "
      "(hbase.regionserver.global.memstore.size), or add servers.",
      "请减少每台服务器上承担写入的 Region 数，或调大 hbase.regionserver.global.memstore.size，或增加服务器。"};
  return finding;
}

}  // namespace

void find_write_stalls(const Dashboard& dashboard, Findings& findings) {
  if (const auto stalls = dashboard.events("region_too_busy"); !stalls.empty())
    findings.push_back(tell_refused_writes(dashboard, stalls));
  if (const auto blocks = dashboard.events("writes_blocked"); !blocks.empty())
    findings.push_back(tell_blocked_writes(dashboard, blocks));
}

void find_compaction_backlog(const Dashboard& dashboard, Findings& findings) {
  std::vector<Crowding> symptoms;
  const std::int64_t many = std::min(kManyFiles, dashboard.settings.region.blocking_store_files);
  for (const Interval& interval : settled_intervals(dashboard)) {
    const auto& servers = interval.last().servers;
    const auto worst = std::ranges::max_element(servers, {}, &Frame::ServerRow::most_store_files);
    if (worst != servers.end() && worst->most_store_files > many)
      symptoms.push_back({interval.time, worst->server, worst->most_store_files, worst->compactions > 0});
  }
  const std::vector<const Event*> all_delays = dashboard.events("flush_delayed");
  for (const std::span<const Crowding> episode : episodes_of(symptoms)) {
    const Crowding& worst = *std::ranges::max_element(episode, {}, &Crowding::files);
    const Window when = time_of(episode);
    const auto delays = std::ranges::count_if(all_delays, [&](const Event* delay) {
      return delay->time - dashboard.zero >= when.from - 1_s && delay->time - dashboard.zero < when.to + 1_s;
    });
    Finding finding{.kind = "compaction_backlog",
                    .title = {"A compaction backlog", "合并积压"},
                    .evidence = text(
                        "{}, some store had more than {} files, and one on {} had {}. A read may have to look in each.",
                        "{0}，始终有 Store 的文件数超过 {1} 个，{2} 上最多达 {3} 个。一次读取可能要逐个查找。",
                        during(when), many, name_of(worst.server), worst.files),
                    .when = when,
                    .view = "store",
                    .node = worst.server};
    if (delays > 0)
      finding.evidence = finding.evidence + text(" Flushes that had to wait: {}.", "有 {} 次刷写因此被推迟。", delays);
    if (2 * std::ranges::count(episode, true, &Crowding::is_compacting) < std::ssize(episode)) {
      finding.evidence =
          finding.evidence + Text{" Most of the time no compaction ran.", "大部分时间里没有合并在运行。"};
      finding.cure = {
          "See whether compactions are switched off, for the server (compaction_switch) or the table "
          "(COMPACTION_ENABLED), or held back by hbase.hstore.compaction.min.",
          "请检查服务器（compaction_switch）或表（COMPACTION_ENABLED）是否关闭了合并，以及 hbase.hstore.compaction.min "
          "是否过大。"};
    } else {
      finding.cure = {
          "Files are made faster than they are merged. Give compactions more threads or throughput, or flush "
          "fewer, larger files.",
          "文件产生得比合并快。请给合并更多线程或更高的限速，或者让刷写的文件更少、更大。"};
    }
    findings.push_back(std::move(finding));
  }
}

void find_small_flushes(const Dashboard& dashboard, Findings& findings) {
  std::vector<const Event*> forced = dashboard.events("flush_started");
  const std::size_t all = forced.size();
  // Only a flush for the server's memory says what all its memstores held.
  std::erase_if(forced, [](const Event* flush) { return flush->find<ByteSize>("total") == nullptr; });
  if (forced.size() < kManyForcedFlushes || 2 * forced.size() < all) return;
  std::int64_t bytes = 0;
  for (const Event* flush : forced) bytes += flush->find<ByteSize>("memstore")->bytes;
  const std::int64_t mean = bytes / std::ssize(forced);
  if (2 * mean > dashboard.settings.region.flush_size) return;
  findings.push_back(about(
      dashboard, forced,
      {.kind = "small_flushes",
       .title = {"Tiny flushes", "刷写过小"},
       .evidence = text("{} of {} flushes were forced by a server's global memstore limit. They held {} on average, "
                        "against a flush size of {}.",
                        "{1} 次刷写中有 {0} 次是服务器的 MemStore 全局上限强制触发的，平均只有 {2}，而刷写阈值是 {3}。",
                        format_count(std::ssize(forced)), format_count(count_of(all)), format_size(mean),
                        format_size(dashboard.settings.region.flush_size)),
       .cure = {"Too many regions share one budget. Use fewer, larger regions, or raise "
                "hbase.regionserver.global.memstore.size.",
                "太多 Region 在分同一份内存。请改用更少、更大的 Region，或调大 "
                "hbase.regionserver.global.memstore.size。"}}));
}

}  // namespace regionlab::diagnosis
