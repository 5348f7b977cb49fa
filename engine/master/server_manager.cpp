#include "engine/master/server_manager.h"

#include <algorithm>

#include "engine/dfs/file_system.h"
#include "engine/dfs/layout.h"

namespace regionlab::master {

const RegionLoad* find_load(const ServerReport* report, RegionId region) {
  if (report == nullptr) return nullptr;
  const auto found = std::ranges::lower_bound(report->regions, region, {}, &RegionLoad::region);
  return found != report->regions.end() && found->region == region ? &*found : nullptr;
}

ServerChanges ServerManager::take_znodes(const dfs::FileSystem& files, const std::vector<std::string>& names) {
  std::set<ServerName> listed;
  for (const std::string& name : names) listed.insert(*parse_server_name(name));

  ServerChanges changes;
  for (const auto& [server, record] : living_) {
    if (record.has_znode && !listed.contains(server)) changes.died.push_back({server, "znode_vanished"});
  }
  for (const ServerChanges::Death& death : changes.died) declare_dead(death.server);

  for (const ServerName& server : listed) {
    if (is_alive(server) || is_refused(files, server)) continue;
    bury_predecessors(server, changes);
    living_[server].has_znode = true;
    note_if_online(server, changes);
  }
  return changes;
}

ServerChanges ServerManager::take_report(const ServerReport& report, Time now) {
  ServerChanges changes;
  bury_predecessors(report.server, changes);
  ServerRecord& record = living_[report.server];
  record.previous_report = std::exchange(record.report, std::make_shared<const ServerReport>(report));
  record.reported = now;
  if (record.previous_report == nullptr) note_if_online(report.server, changes);
  return changes;
}

// One that was known only from a report was never given any work, and is just forgotten.
void ServerManager::bury_predecessors(const ServerName& server, ServerChanges& changes) {
  const auto first = living_.lower_bound({server.node, 0});
  if (first == living_.end() || first->first >= server) return;
  const ServerName predecessor = first->first;
  if (!first->second.has_znode) return void(living_.erase(first));
  changes.died.push_back({predecessor, "server_restarted"});
  declare_dead(predecessor);
}

void ServerManager::note_if_online(const ServerName& server, ServerChanges& changes) {
  if (!living_.at(server).is_online()) return;
  online_.insert(std::ranges::lower_bound(online_, server), server);
  changes.came_online.push_back(server);
}

void ServerManager::declare_dead(const ServerName& server) {
  const auto record = living_.extract(server);
  dead_.emplace(server, record ? record.mapped().report : nullptr);
  std::erase(online_, server);
}

bool ServerManager::is_alive(const ServerName& server) const {
  const auto found = living_.find(server);
  return found != living_.end() && found->second.has_znode;
}

// A server makes its WAL directory before anything else, and only fencing takes it away.
bool ServerManager::is_refused(const dfs::FileSystem& files, const ServerName& server) const {
  if (is_alive(server)) return false;
  const auto next = living_.upper_bound(server);
  const bool has_successor = next != living_.end() && next->first.node == server.node;
  return has_successor || dead_.contains(server) || !files.exists(dfs::wal_directory(server));
}

ServerName ServerManager::online_at(NodeId node) const {
  const auto found = std::ranges::lower_bound(online_, node, {}, &ServerName::node);
  return found != online_.end() && found->node == node ? *found : ServerName{};
}

ServerName ServerManager::pick_at_random(Random& random, const ServerName& shunned) const {
  if (online_.empty()) return {};
  ServerName picked = random.pick(online_);
  while (picked == shunned && online_.size() > 1) picked = random.pick(online_);
  return picked;
}

ServerName ServerManager::pick_splitter(Random& random, std::int64_t splitters) const {
  if (online_.empty()) return {};
  ServerName best;
  std::int64_t fewest = splitters;
  const std::size_t start = random.below(online_.size());
  for (std::size_t offset = 0; offset < online_.size() && fewest > 0; ++offset) {
    const ServerName& server = online_[(start + offset) % online_.size()];
    const std::int64_t busy = std::ssize(living_.at(server).wal_splits);
    if (busy >= fewest) continue;
    best = server;
    fewest = busy;
  }
  return best;
}

void ServerManager::release_splitter(const ServerName& server, ProcedureId split) {
  if (const auto found = living_.find(server); found != living_.end()) found->second.wal_splits.erase(split);
}

}  // namespace regionlab::master
