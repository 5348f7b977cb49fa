// The rules of diagnosis. Each looks for one kind of trouble, and docs/reference/checks.md gives its thresholds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/config/settings.h"
#include "lab/diagnosis/diagnosis.h"
#include "lab/diagnosis/intervals.h"
#include "lab/journal/journal.h"

namespace regionlab::diagnosis {

// All that a rule may look at: dashboards, logs and the configuration.
struct Chart {
  const Journal& journal;
  const Metrics& metrics;
  const Settings& settings;
  std::vector<Interval> intervals;
  Time zero, now;
  const std::map<std::string, NodeId>& client_names;

  // The first and last of some events, as a time since zero.
  Window time_of(const Event& first, const Event& last) const { return {first.time - zero, last.time - zero}; }
  // Since time zero, and not about system tables.
  std::vector<const Event*> events(std::string_view kind) const;
  std::optional<TableIndex> index_of(const TableName& table) const;
  std::string client_name(NodeId client) const;
};

using Findings = std::vector<Finding>;

// "From 20 s to 31 s"
Text during(Window time);

void find_hot_spots(const Chart& chart, Findings& findings);
void find_empty_regions(const Chart& chart, Findings& findings);

void find_write_stalls(const Chart& chart, Findings& findings);
void find_compaction_backlog(const Chart& chart, Findings& findings);
void find_small_flushes(const Chart& chart, Findings& findings);

void find_cache_pollution(const Chart& chart, Findings& findings);
void find_wasteful_reads(const Chart& chart, Findings& findings);

void find_slow_servers(const Chart& chart, Findings& findings);
void find_compaction_storms(const Chart& chart, Findings& findings);

void find_slow_recoveries(const Chart& chart, Findings& findings);
// Those that no recovery among `findings` accounts for.
void find_outages(const Chart& chart, Findings& findings);
void find_retry_storms(const Chart& chart, Findings& findings);

}  // namespace regionlab::diagnosis
