// The rules of diagnosis. Each looks for one kind of trouble, and docs/reference/checks.md gives its thresholds.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/config/settings.h"
#include "lab/diagnosis/diagnosis.h"
#include "lab/diagnosis/intervals.h"
#include "lab/diagnosis/recoveries.h"
#include "lab/journal/journal.h"
#include "lab/world/cluster.h"

namespace regionlab::diagnosis {

// All that a rule may look at: metrics, logs, the configuration and the servers' status pages.
struct Dashboard {
  const Journal& journal;
  const Metrics& metrics;
  const Settings& settings;
  std::vector<Interval> intervals;
  Time zero, now;
  const std::map<std::string, NodeId>& client_names;
  std::vector<Recovery> recoveries;
  std::vector<HostedRegion> regions;  // as they are now

  // From the first to a second after the last, since events that fall together would give an empty window.
  Window time_around(const std::vector<const Event*>& some) const;
  // Since time zero, and not about system tables.
  std::vector<const Event*> events(std::string_view kind) const;
  std::optional<TableIndex> index_of(const TableName& table) const;
  std::string client_name(NodeId client) const;
};

using Findings = std::vector<Finding>;

// A large preload leaves compactions behind, which tell nothing of the scenario's load. These are the intervals from
// the first in which no server compacts, or by which that load has flushed as much as there was at first.
std::span<const Interval> settled_intervals(const Dashboard& dashboard);

// "From 20 s to 31 s"
Text during(Window time);
// As the shell prints it, cut short if it is long.
std::string shown_key(BytesView key);

void find_hot_spots(const Dashboard& dashboard, Findings& findings);

void find_empty_regions(const Dashboard& dashboard, Findings& findings);
void find_wide_rows(const Dashboard& dashboard, Findings& findings);

void find_write_stalls(const Dashboard& dashboard, Findings& findings);
void find_compaction_backlog(const Dashboard& dashboard, Findings& findings);
void find_small_flushes(const Dashboard& dashboard, Findings& findings);

void find_cache_pollution(const Dashboard& dashboard, Findings& findings);
void find_wasteful_reads(const Dashboard& dashboard, Findings& findings);

void find_slow_servers(const Dashboard& dashboard, Findings& findings);
void find_compaction_storms(const Dashboard& dashboard, Findings& findings);

void find_slow_recoveries(const Dashboard& dashboard, Findings& findings);
// Those that no recovery among `findings` accounts for.
void find_outages(const Dashboard& dashboard, Findings& findings);
void find_unlogged_writes(const Dashboard& dashboard, Findings& findings);

void find_retry_storms(const Dashboard& dashboard, Findings& findings);
void find_refused_connections(const Dashboard& dashboard, Findings& findings);

}  // namespace regionlab::diagnosis
