// Which region servers live and which have died. Only the coordinator, or a successor on the same host, can prove a
// death: a server that stops reporting is still alive.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "base/units.h"
#include "engine/protocol/server_calls.h"
#include "engine/protocol/status_calls.h"

namespace regionlab::dfs {
class FileSystem;
}

namespace regionlab::master {

struct ServerRecord {
  bool has_znode = false;
  std::shared_ptr<const ServerReport> report, previous_report;
  Time reported;
  std::set<ProcedureId> wal_splits;  // that it is working on

  // Only then is it given work.
  bool is_online() const { return has_znode && report != nullptr; }
};

// Null unless the report has the region.
const RegionLoad* find_load(const ServerReport* report, RegionId region);

struct ServerChanges {
  struct Death {
    ServerName server;
    std::string_view reason;  // of the catalog of events
  };
  std::vector<Death> died;
  std::vector<ServerName> came_online;
};

class ServerManager {
 public:
  ServerChanges take_znodes(const dfs::FileSystem& files, const std::vector<std::string>& names);
  // Not for a server that is_refused().
  ServerChanges take_report(const ServerReport& report, Time now);
  void declare_dead(const ServerName& server);

  bool is_alive(const ServerName& server) const;
  // Whether this master or an earlier one has given it up for dead.
  bool is_refused(const dfs::FileSystem& files, const ServerName& server) const;

  const std::map<ServerName, ServerRecord>& living() const { return living_; }
  // Each with its last report, if this master had one.
  const std::map<ServerName, std::shared_ptr<const ServerReport>>& dead() const { return dead_; }
  const std::vector<ServerName>& online() const { return online_; }  // sorted
  // None if no server is online there.
  ServerName online_at(NodeId node) const;
  // Takes `shunned` only if there is no other, and returns none if no server is online.
  ServerName pick_at_random(Random& random, const ServerName& shunned) const;

  // The least busy server with a free splitter, or none.
  ServerName pick_splitter(Random& random, std::int64_t splitters) const;
  void occupy_splitter(const ServerName& server, ProcedureId split) { living_.at(server).wal_splits.insert(split); }
  void release_splitter(const ServerName& server, ProcedureId split);

 private:
  void bury_predecessors(const ServerName& server, ServerChanges& changes);
  void note_if_online(const ServerName& server, ServerChanges& changes);

  std::map<ServerName, ServerRecord> living_;
  std::map<ServerName, std::shared_ptr<const ServerReport>> dead_;
  std::vector<ServerName> online_;
};

}  // namespace regionlab::master
