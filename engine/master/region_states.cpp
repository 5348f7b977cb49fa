#include "engine/master/region_states.h"

#include <algorithm>

namespace regionlab::master {
namespace {

std::vector<RegionInfo> in_order(std::vector<RegionInfo> regions) {
  std::ranges::sort(regions, {},
                    [](const RegionInfo& region) { return std::tie(region.table, region.start_key, region.created); });
  return regions;
}

}  // namespace

bool RegionNode::is_open() const {
  return state == RegionState::open || state == RegionState::splitting || state == RegionState::merging;
}

ServerName RegionNode::location() const {
  if (is_open()) return server;
  return state == RegionState::opening || state == RegionState::closing ? target : ServerName{};
}

const RegionNode* RegionStates::find(RegionId region) const {
  const auto found = regions_->find(region);
  return found == regions_->end() ? nullptr : &found->second;
}

std::vector<RegionInfo> RegionStates::regions_of(const TableName& table, bool even_retired) const {
  const auto ids = by_table_->find(table);
  if (ids == by_table_->end()) return {};
  std::vector<RegionInfo> regions;
  for (const RegionId id : ids->second) {
    const RegionNode& node = *find(id);
    if (even_retired || !node.is_retired()) regions.push_back(node.region);
  }
  return in_order(std::move(regions));
}

std::vector<RegionInfo> RegionStates::regions_on(const ServerName& server) const {
  std::vector<RegionInfo> regions;
  for (const auto& [id, node] : *regions_) {
    if (node.location() == server) regions.push_back(node.region);
  }
  return in_order(std::move(regions));
}

const TableStatus* RegionStates::find_table(const TableName& table) const {
  const auto found = tables_->find(table);
  return found == tables_->end() ? nullptr : &found->second;
}

void RegionStates::put(const MetaEntry& entry, Time now) {
  const RegionId id = entry.region.id;
  if (!regions_->contains(id)) by_table_.edit()[entry.region.table].insert(id);
  if (entry.state == RegionState::split || !entry.merge_parents.empty()) {
    awaiting_janitor_.insert(id);
  } else {
    awaiting_janitor_.erase(id);
  }
  regions_.edit()[id] = {entry, now};
}

void RegionStates::remove(const RegionInfo& region) {
  awaiting_janitor_.erase(region.id);
  std::set<RegionId>& siblings = by_table_.edit()[region.table];
  siblings.erase(region.id);
  if (siblings.empty()) by_table_.edit().erase(region.table);
  regions_.edit().erase(RegionId(region.id));
}

void RegionStates::put_table(TableStatus table) {
  const TableName name = table.descriptor.name;
  tables_.edit()[name] = std::move(table);
}

}  // namespace regionlab::master
