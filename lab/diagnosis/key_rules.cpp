// Rows and regions that take more than their share of the requests.
#include <cmath>

#include "engine/protocol/nodes.h"
#include "lab/diagnosis/rules.h"
#include "lab/diagnosis/traffic.h"

namespace regionlab::diagnosis {
namespace {

// In requests a second. Below these, uneven load troubles nobody.
constexpr double kLeastHotRate = 50;
constexpr double kLeastRateOfALoneRegion = 500;

constexpr std::int64_t kFewestRequestsOfAJob = 1000;

constexpr double kHotRowShare = 0.2;
constexpr double kTimesAFairShare = 2.5;
constexpr double kAlwaysHotShare = 0.8;

using Episode = std::span<const TableTraffic>;

std::string shown_rate(double rate) { return format_count(std::llround(rate)); }

bool has_hot_row(const TableTraffic& table) {
  return table.top_row_share >= kHotRowShare && table.top_row_share * table.per_second(table.requests) >= kLeastHotRate;
}

// It must stand out in its table, and by itself be about as much as a server should get.
bool has_hot_region(const TableTraffic& table, std::int64_t all_requests, std::size_t servers) {
  const double least_share =
      std::min(kAlwaysHotShare, std::max(ratio(kTimesAFairShare, table.regions), ratio(1, servers)));
  return table.per_second(table.hottest_requests) >= (table.regions > 1 ? kLeastHotRate : kLeastRateOfALoneRegion) &&
         ratio(table.hottest_requests, table.requests) >= least_share &&
         ratio(table.hottest_requests, all_requests) >= ratio(1, servers + 1);
}

// The middle half of the keys that fell in the hottest region. Writes tell more, since reads may go to rows of any age.
std::pair<BytesView, BytesView> core_of(const TableTraffic& table, const RegionInfo& region) {
  const auto& keys = 5 * table.written_keys.size() > table.keys.size() ? table.written_keys : table.keys;
  const auto first = std::ranges::lower_bound(keys, BytesView(region.start_key));
  const auto end = std::partition_point(first, keys.end(), [&](BytesView key) { return region.contains(key); });
  if (first == end) return {};
  return {first[(end - first) / 4], first[(end - first) * 3 / 4]};
}

struct KeyShape {
  BytesView prefix;      // that the busiest keys share
  bool marches = false;  // in one direction, as times and sequence numbers do
};

KeyShape shape_of(Episode episode) {
  KeyShape shape;
  std::pair<BytesView, BytesView> before;
  std::size_t rises = 0, falls = 0, seen = 0;
  for (const TableTraffic& table : episode) {
    const RegionInfo* region = table.hottest_info;
    const auto core = region != nullptr ? core_of(table, *region) : std::pair<BytesView, BytesView>{};
    if (core.second.empty()) continue;
    if (seen++ == 0) shape.prefix = core.first;
    for (const BytesView key : {core.first, core.second})
      shape.prefix = {shape.prefix.begin(), std::ranges::mismatch(shape.prefix, key).in1};
    rises += seen > 1 && core.first > before.second ? 1 : 0;
    falls += seen > 1 && core.second < before.first ? 1 : 0;
    before = core;
  }
  shape.marches = 2 * std::max(rises, falls) > seen;
  return shape;
}

Text cure_of_hot_region(const KeyShape& shape, std::int64_t regions) {
  if (shape.marches) {
    return {
        "Splitting or balancing only moves the heat. Start the key with something that varies, such as a hashed id, "
        "or with a salt, which costs readers a range for each bucket.",
        "分裂或负载均衡只会让热点换个位置。请让行键以分散的内容开头，例如 ID "
        "的哈希值；也可以加盐，代价是读取时每个桶各扫一段。"};
  }
  if (regions == 1) {
    return {"Pre-split the table at points that match its keys; `regionlab keys` suggests some.",
            "请按行键的实际分布对表做预分区；`regionlab keys` 可以给出分区点。"};
  }
  return {
      "If many ids share the region, hash the key's first field, or choose split points that match the keys. If one "
      "id is the cause, deal its rows into buckets.",
      "如果是许多 ID 挤在同一个 Region，请对行键的首个字段做哈希，或按实际分布选择分区点；如果热点来自单个 "
      "ID，请把它的行分到多个桶里。"};
}

// The hottest regions in turn, without repeats next to each other.
std::vector<RegionId> path_of(Episode episode) {
  std::vector<RegionId> path;
  for (const TableTraffic& table : episode) {
    if (path.empty() || path.back() != table.hottest) path.push_back(table.hottest);
  }
  return path;
}

Finding tell_hot_region(const Dashboard& dashboard, TableIndex index, Episode episode) {
  std::int64_t hot = 0, all = 0;
  for (const TableTraffic& table : episode) {
    hot += table.hottest_requests;
    all += table.requests;
  }
  const std::vector<RegionId> path = path_of(episode);
  const TableTraffic& worst = *std::ranges::max_element(episode, {}, &TableTraffic::hottest_requests);
  const TableName& name = dashboard.metrics.tables()[index];
  const RegionInfo* region = worst.hottest_info;
  const KeyShape shape = shape_of(episode);
  const bool moves = path.size() > 1;

  Finding finding{.kind = moves ? "moving_hot_spot" : "hot_region",
                  .cure = cure_of_hot_region(shape, episode.back().regions),
                  .when = time_of(episode),
                  .view = "keys",
                  .table = index,
                  .region = worst.hottest,
                  .node = worst.server};
  const std::string share = format_percent(ratio(hot, all));
  const std::string peak = shown_rate(worst.per_second(worst.hottest_requests));
  if (moves) {
    finding.title = text("A moving hot spot in {}", "{} 存在移动的热点", name);
    finding.evidence = text(
        "{}, one region at a time took {} of the table's requests, up to {} a second. The heat "
        "passed through {} regions.",
        "{}，表的请求有 {} 总是集中在某一个 Region 上，最高每秒 {} 次。热点先后经过了 {} 个 Region。",
        during(finding.when), share, peak, path.size());
  } else {
    finding.title = text("A hot region in {}", "{} 存在热点 Region", name);
    finding.evidence =
        text("{0}, {1} on {2} took {3} of the table's requests, up to {4} a second. The table has {5} region{6}.",
             "{0}，{2} 上的 {1} 承担了全表 {3} 的请求，最高每秒 {4} 次。该表共有 {5} 个 Region。", during(finding.when),
             region != nullptr ? region->label() : name, name_of(worst.server), share, peak, worst.regions,
             worst.regions == 1 ? "" : "s");
  }
  if (shape.prefix.size() > 1)
    finding.evidence =
        finding.evidence + text(" The busy keys start with '{}'.", "热点行键都以 '{}' 开头。", shown_key(shape.prefix));
  if (shape.marches)
    finding.evidence = finding.evidence + Text{" New keys arrive in sorted order.", "新的行键是按顺序到来的。"};
  return finding;
}

// Heat that wanders among a few regions by chance is no moving hot spot. Then only a region that mostly has it counts.
std::vector<TableTraffic> without_chance(Episode episode) {
  std::map<RegionId, std::size_t> turns;
  for (const TableTraffic& table : episode) ++turns[table.hottest];
  const std::size_t stays = path_of(episode).size();
  const bool moves_on =
      stays > 1 && (shape_of(episode).marches || (stays == turns.size() && 2 * stays <= episode.size()));
  std::vector<TableTraffic> kept;
  for (const TableTraffic& table : episode) {
    if (moves_on || 2 * turns[table.hottest] > episode.size()) kept.push_back(table);
  }
  return kept;
}

Finding tell_hot_row(const Dashboard& dashboard, TableIndex index, Episode episode) {
  const auto rate_of = [](const TableTraffic& table) { return table.top_row_share * table.per_second(table.requests); };
  const TableTraffic& worst = *std::ranges::max_element(episode, {}, rate_of);
  double shares = 0;
  for (const TableTraffic& table : episode) shares += table.top_row_share;
  Finding finding{
      .kind = "hot_row",
      .title = text("A hot row in {}", "{} 存在热点行", dashboard.metrics.tables()[index]),
      .evidence =
          text("{}, a single row took about {} of the table's requests; '{}' had up to {} a second.",
               "{}，单独一行就承担了全表约 {} 的请求，其中 '{}' 最高每秒 {} 次。", during(time_of(episode)),
               format_percent(ratio(shares, episode.size())), shown_key(worst.top_row), shown_rate(rate_of(worst))),
      .cure =
          {"No hash, split or move helps, since a row lives in one region. Cache its reads in the client, or spread "
           "its writes over several rows.",
           "一行只属于一个 Region，哈希、分裂和迁移都无济于事。读多就在客户端加缓存，写多就把它拆成多行。"},
      .when = time_of(episode),
      .view = "keys",
      .table = index};
  for (const Frame::Placement& placed : *dashboard.metrics.frames().back().placements) {
    const RegionInfo& region = dashboard.metrics.region(placed.region);
    if (region.table == dashboard.metrics.tables()[index] && region.contains(worst.top_row)) finding.region = region.id;
  }
  return finding;
}

// Heat that comes back to the same place, as after a stall, is one story.
std::vector<Episode> joined_episodes(const std::vector<TableTraffic>& symptoms, auto place) {
  std::vector<Episode> joined;
  for (const Episode episode : episodes_of(symptoms)) {
    if (!joined.empty() && joined.back().back().*place == episode.front().*place) {
      joined.back() = {joined.back().data(), &episode.back() + 1};
    } else {
      joined.push_back(episode);
    }
  }
  return joined;
}

// A short job on a split table may be over before its trouble can last. It counts if it was nearly all the table saw.
bool is_brief_job(Episode symptoms, std::int64_t table_requests) {
  std::int64_t requests = 0;
  for (const TableTraffic& table : symptoms) requests += table.requests;
  return symptoms.size() < kSustained && symptoms.front().regions > 1 && requests >= kFewestRequestsOfAJob &&
         ratio(requests, table_requests) >= kAlwaysHotShare;
}

}  // namespace

void find_hot_spots(const Dashboard& dashboard, Findings& findings) {
  std::map<TableIndex, std::vector<TableTraffic>> hot_rows, hot_regions;
  std::map<TableIndex, std::int64_t> table_requests;
  for (const Interval& interval : dashboard.intervals) {
    if (interval.is_outage()) continue;
    std::map<TableIndex, TableTraffic> tables = traffic_of(interval, dashboard.metrics);
    std::int64_t all_requests = 0;
    for (const auto& [index, table] : tables) all_requests += table.requests;
    for (auto& [index, table] : tables) {
      table_requests[index] += table.requests;
      const bool is_row_hot = has_hot_row(table);
      const bool is_row_the_cause =
          is_row_hot && 2 * table.top_row_share > ratio(table.hottest_requests, table.requests);
      if (is_row_hot) hot_rows[index].push_back(table);
      if (!is_row_the_cause && has_hot_region(table, all_requests, interval.last().servers.size()))
        hot_regions[index].push_back(std::move(table));
    }
  }
  for (const auto& [index, symptoms] : hot_rows) {
    if (is_brief_job(symptoms, table_requests[index])) findings.push_back(tell_hot_row(dashboard, index, symptoms));
    for (const Episode episode : joined_episodes(symptoms, &TableTraffic::top_row))
      findings.push_back(tell_hot_row(dashboard, index, episode));
  }
  for (const auto& [index, symptoms] : hot_regions) {
    if (is_brief_job(symptoms, table_requests[index])) findings.push_back(tell_hot_region(dashboard, index, symptoms));
    for (const Episode episode : joined_episodes(symptoms, &TableTraffic::hottest)) {
      if (const auto kept = without_chance(episode); kept.size() >= kSustained)
        findings.push_back(tell_hot_region(dashboard, index, kept));
    }
  }
}

}  // namespace regionlab::diagnosis
