// Reads that cost far more than they return, or that spoil the cache for others.
#include <set>

#include "lab/diagnosis/rules.h"

namespace regionlab::diagnosis {
namespace {

constexpr std::int64_t kFewestBlocks = 20;  // in an interval, for a hit ratio to mean something
constexpr double kFallInHitRatio = 0.05;
constexpr double kBlocksOfALongScan = 10;

constexpr double kWastefulRatio = 50;
constexpr std::int64_t kFewestWastedRows = 10'000;

struct CacheUse {
  Window time;
  ReadCost gets;
  ReadCost long_scans;
  NodeId scanner;
};

double hit_ratio(const ReadCost& cost) { return ratio(cost.cache_hits, cost.cache_hits + cost.cache_misses); }

// What readers feel is the misses, so those must have doubled too.
bool has_fallen(const ReadCost& gets, double usual) {
  return usual - hit_ratio(gets) >= std::max(kFallInHitRatio, 1 - usual);
}

// Which client scans which table for which query, on any server.
Series scanner_of(Series series) {
  series.server = {};
  return series;
}

std::set<Series> long_scanners(const Metrics& metrics) {
  struct Scans {
    std::int64_t blocks = 0, opened = 0;
  };
  std::map<Series, Scans> totals;
  for (const Frame& frame : metrics.frames()) {
    for (const auto& [series, service] : frame.services) {
      if (series.operation != Operation::scan) continue;
      Scans& total = totals[scanner_of(series)];
      total.blocks += service.cost.data_blocks;
      total.opened += service.reads;
    }
  }
  std::set<Series> scanners;
  for (const auto& [scanner, total] : totals) {
    if (ratio(total.blocks, total.opened) >= kBlocksOfALongScan) scanners.insert(scanner);
  }
  return scanners;
}

CacheUse cache_use_in(const Interval& interval, const std::set<Series>& scanners) {
  CacheUse use{interval.time};
  for (const Frame* frame : interval.frames) {
    for (const auto& [series, service] : frame->services) {
      if (series.operation == Operation::get) use.gets += service.cost;
      if (!scanners.contains(scanner_of(series))) continue;
      use.long_scans += service.cost;
      use.scanner = series.client;
    }
  }
  return use;
}

}  // namespace

void find_cache_pollution(const Dashboard& dashboard, Findings& findings) {
  // The gets' hit ratio in the last interval without a long scan is what they should have had. A scan can be over in a
  // moment, and the harm lasts until they are back there.
  std::optional<double> usual;
  const std::set<Series> scanners = long_scanners(dashboard.metrics);
  std::vector<CacheUse> symptoms;
  const auto conclude = [&] {
    std::int64_t scanned = 0;
    for (const CacheUse& use : symptoms) scanned += use.long_scans.cache_misses;
    const auto worst = std::ranges::min_element(symptoms, {}, [](const CacheUse& use) { return hit_ratio(use.gets); });
    if (scanned >= kFewestBlocks && has_fallen(worst->gets, *usual)) {
      const Window when = time_of(std::span<const CacheUse>(symptoms));
      findings.push_back(
          {.kind = "cache_pollution",
           .title = {"A scan pollutes the block cache", "扫描污染了 BlockCache"},
           .evidence = text("{0}, the gets' hit ratio fell from {1} to {2}, as long scans by {3} read {4} blocks that "
                            "were not cached.",
                            "{0}，{3} 的大范围扫描读入了 {4} 个未缓存的数据块，get 的缓存命中率从 {1} 降到 {2}。",
                            during(when), format_percent(*usual), format_percent(hit_ratio(worst->gets)),
                            dashboard.client_name(symptoms.front().scanner), format_count(scanned)),
           .cure = {"Scan with CACHE_BLOCKS => false, give the scan a start and a stop row, or scan a snapshot.",
                    "扫描时加上 CACHE_BLOCKS => false，或限定起止行，或改为扫描快照。"},
           .when = when,
           .view = "metrics"});
    }
    symptoms.clear();
  };
  for (const Interval& interval : dashboard.intervals) {
    const CacheUse use = cache_use_in(interval, scanners);
    if (use.gets.cache_hits + use.gets.cache_misses < kFewestBlocks) continue;
    const bool scans = use.long_scans.cache_misses > 0;
    if (usual && (scans || (!symptoms.empty() && has_fallen(use.gets, *usual)))) {
      symptoms.push_back(use);
    } else if (!scans) {
      conclude();
      usual = hit_ratio(use.gets);
    }
  }
  conclude();
}

void find_wasteful_reads(const Dashboard& dashboard, Findings& findings) {
  struct Reading {
    Window time;
    std::int64_t read = 0, returned = 0, scans = 0;
  };
  std::map<std::pair<TableIndex, NodeId>, Reading> readers;
  for (const Frame& frame : dashboard.metrics.frames()) {
    for (const auto& [series, service] : frame.services) {
      if (series.operation != Operation::scan) continue;
      Reading& reading = readers.try_emplace({series.table, series.client}, Window{frame.start}).first->second;
      reading.time.to = frame.end;
      reading.read += service.cost.rows_read;
      reading.returned += service.rows_returned;
      reading.scans += service.reads;
    }
  }
  for (const auto& [who, reading] : readers) {
    if (reading.read < kFewestWastedRows || ratio(reading.read, reading.returned + reading.scans) < kWastefulRatio)
      continue;
    findings.push_back(
        {.kind = "wasteful_reads",
         .title = text("Scans of {} read far more than they return", "{} 的扫描读得多、返回少",
                       dashboard.metrics.tables()[who.first]),
         .evidence =
             text("The scans by {} read {} rows to return {}.", "{} 的扫描读取了 {} 行，只返回了 {} 行。",
                  dashboard.client_name(who.second), format_count(reading.read), format_count(reading.returned)),
         .cure =
             {"A filter does not spare the reading. Start the key with what the query knows, or keep an index table.",
              "过滤器并不能省去读取。请让行键以查询已知的字段开头，或维护一张索引表。"},
         .when = reading.time,
         .view = "metrics",
         .table = who.first});
  }
}

}  // namespace regionlab::diagnosis
