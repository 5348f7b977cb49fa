#include "lab/diagnosis/diagnosis.h"

#include <algorithm>
#include <array>

#include "lab/diagnosis/rules.h"
#include "lab/journal/storage_sum.h"
#include "lab/scenario/run.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::diagnosis {
namespace {

// A cluster that is in trouble everywhere would otherwise bury the reader.
constexpr std::ptrdiff_t kMostOfAKind = 3;

std::vector<Recovery> recoveries_in(const Journal& journal) {
  RecoveryTracer tracer;
  for (const Event& event : journal.events()) tracer.take(event);
  return tracer.recoveries();
}

}  // namespace

Window Dashboard::time_around(const std::vector<const Event*>& some) const {
  return {some.front()->time - zero, std::min(some.back()->time + 1_s, now) - zero};
}

std::vector<const Event*> Dashboard::events(std::string_view kind) const {
  const auto& all = journal.events();
  std::vector<const Event*> found;
  // Most events of a large cluster are those of its setup.
  for (std::size_t index = all.partition_point([&](const Event& event) { return event.time < zero; });
       index < all.size(); ++index) {
    if (all[index].kind != kind) continue;
    const auto* region = all[index].find<RegionInfo>("region");
    if (region == nullptr || !is_system_table(region->table)) found.push_back(&all[index]);
  }
  return found;
}

std::optional<TableIndex> Dashboard::index_of(const TableName& table) const {
  const auto found = std::ranges::find(metrics.tables(), table);
  if (found == metrics.tables().end()) return std::nullopt;
  return static_cast<TableIndex>(found - metrics.tables().begin());
}

std::string Dashboard::client_name(NodeId client) const {
  const auto named = std::ranges::find(client_names, client, [](const auto& entry) { return entry.second; });
  return named != client_names.end() ? named->first : name_of(client);
}

std::span<const Interval> settled_intervals(const Dashboard& dashboard) {
  const auto count_in_setup = [&](std::string_view kind) {
    return std::ranges::count_if(dashboard.journal.events_of_kind(kind),
                                 [&](const Event* event) { return event->time < dashboard.zero; });
  };
  const auto ended = count_in_setup("compaction_finished") + count_in_setup("compaction_cancelled") +
                     count_in_setup("compaction_failed");
  if (dashboard.intervals.empty() || count_in_setup("compaction_started") <= ended) return dashboard.intervals;

  Duration outweighed = Duration::forever();
  std::int64_t lead = sum_storage(dashboard.metrics.frames()[0], {}).file_bytes;
  for (const Event* flush : dashboard.events("flush_finished")) {
    lead -= flush->find<ByteSize>("size")->bytes;
    if (lead <= 0) outweighed = std::min(outweighed, flush->time - dashboard.zero);
  }
  const auto is_calm = [](const Frame* frame) {
    return std::ranges::all_of(frame->servers, [](const Frame::ServerRow& row) { return row.compactions == 0; });
  };
  const auto is_settled = [&](const Interval& interval) {
    return interval.time.from >= outweighed || std::ranges::all_of(interval.frames, is_calm);
  };
  return {std::ranges::find_if(dashboard.intervals, is_settled), dashboard.intervals.end()};
}

Text during(Window time) {
  return text("From {} to {}", "{} 至 {} 期间", format_duration(time.from), format_duration(time.to));
}

std::string shown_key(BytesView key) {
  constexpr std::size_t kLongest = 48;
  return to_string_binary(key.substr(0, kLongest)) + (key.size() > kLongest ? "…" : "");
}

std::span<const std::string_view> kinds() {
  static constexpr std::array<std::string_view, 17> kKinds{
      "hot_row",          "hot_region",         "moving_hot_spot",
      "empty_regions",    "write_stall",        "compaction_backlog",
      "compaction_storm", "small_flushes",      "cache_pollution",
      "wasteful_reads",   "slow_recovery",      "slow_server",
      "outage",           "retry_storm",        "wide_row",
      "unlogged_writes",  "refused_connections"};
  return kKinds;
}

std::vector<Finding> diagnose(const Run& run) {
  const Metrics& metrics = run.journal().metrics();
  const Dashboard dashboard{.journal = run.journal(),
                            .metrics = metrics,
                            .settings = run.world().settings(),
                            .intervals = intervals_of(metrics),
                            .zero = run.zero(),
                            .now = run.world().now(),
                            .client_names = run.world().given_names(),
                            .recoveries = recoveries_in(run.journal()),
                            .regions = regions_by_server(run.world())};

  Findings all;
  for (const auto rule :
       {find_hot_spots, find_empty_regions, find_compaction_backlog, find_write_stalls, find_small_flushes,
        find_cache_pollution, find_wasteful_reads, find_slow_recoveries, find_outages, find_slow_servers,
        find_compaction_storms, find_retry_storms, find_wide_rows, find_unlogged_writes, find_refused_connections}) {
    rule(dashboard, all);
  }
  const auto length = [](const Finding& finding) { return finding.when.to - finding.when.from; };
  std::ranges::stable_sort(all, std::greater{}, length);
  Findings longest;
  for (Finding& finding : all) {
    if (std::ranges::count(longest, finding.kind, &Finding::kind) < kMostOfAKind) longest.push_back(std::move(finding));
  }
  std::ranges::stable_sort(longest, {}, [](const Finding& finding) { return finding.when.from; });
  return longest;
}

}  // namespace regionlab::diagnosis
