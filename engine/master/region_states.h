// The master's picture of every table and region: hbase:meta in memory, a little ahead of what has been written there.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "base/cow.h"
#include "engine/protocol/meta_table.h"

namespace regionlab::master {

struct RegionNode : MetaEntry {
  Time since;  // when it entered this state

  // Splitting and merging regions serve until they are told to close.
  bool is_open() const;
  // Its daughters have replaced it, and it stays only until the janitor comes.
  bool is_retired() const { return state == RegionState::split; }
  // A split or merge has made it, and is about to open it.
  bool is_newborn() const { return state == RegionState::splitting_new || state == RegionState::merging_new; }
  // The server that has the region, or may have it. None for a closed region.
  ServerName location() const;
};

class RegionStates {
 public:
  const RegionNode* find(RegionId region) const;
  const std::map<RegionId, RegionNode>& all() const { return *regions_; }
  // By start key.
  std::vector<RegionInfo> regions_of(const TableName& table, bool even_retired = false) const;
  std::vector<RegionInfo> regions_on(const ServerName& server) const;
  // Split parents, and merged regions whose parents still have directories.
  const std::set<RegionId>& awaiting_janitor() const { return awaiting_janitor_; }

  const TableStatus* find_table(const TableName& table) const;
  const std::map<TableName, TableStatus>& tables() const { return *tables_; }

  void put(const MetaEntry& entry, Time now);
  void remove(const RegionInfo& region);
  void put_table(TableStatus table);
  void remove_table(const TableName& table) { tables_.edit().erase(table); }

 private:
  Cow<std::map<RegionId, RegionNode>> regions_;
  Cow<std::map<TableName, std::set<RegionId>>> by_table_;
  Cow<std::map<TableName, TableStatus>> tables_;
  std::set<RegionId> awaiting_janitor_;
};

}  // namespace regionlab::master
