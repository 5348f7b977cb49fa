// HMaster: it competes for the master's znode and, once it holds that, takes over the cluster. It hosts no region, and
// reads and writes never pass through it. What an active master consists of is in services.h.
#pragma once

#include <cstdint>
#include <vector>

#include "base/cow.h"
#include "engine/master/region_states.h"
#include "engine/master/server_manager.h"
#include "engine/protocol/process.h"

namespace regionlab::master {

struct MetaPublished;
struct Services;

class Master : public CopyableProcess<Master> {
 public:
  Master();

  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override;

  const ServerName& name() const;
  // It believes that it holds the znode. One that is paused or cut off may be wrong.
  bool is_active() const { return phase_ != Phase::backup; }
  // hbase:meta is open and loaded, and administrators are served.
  bool is_initialized() const;

  // What this master knows, which lags behind the truth. All are empty on a backup.
  std::vector<ProcedureSummary> procedures() const;  // the unfinished ones, oldest first
  const RegionStates& region_states() const;
  const ServerManager& servers() const;

 private:
  enum class Phase : std::uint8_t { backup, loading_store, waiting_for_servers, running };

  struct MasterZnodeChanged {};
  struct Campaigned {
    Time sent;
  };
  struct StoreLoaded {};
  struct ServerZnodesChanged {};
  struct BackupZnodesChanged {};
  struct WaitForServers {};
  struct MetaRead {};

  void on(Context& context, const MasterZnodeChanged& changed);
  void on(Context& context, const Campaigned& campaign);
  void on(Context& context, const StoreLoaded& loaded);
  void on(Context& context, const ServerZnodesChanged& changed);
  void on(Context& context, const BackupZnodesChanged& changed);
  void on(Context& context, const WaitForServers& wait);
  void on(Context& context, const MetaPublished& published);
  void on(Context& context, const MetaRead& read);
  void on(Context& context, const ServerReport& report);
  void on(Context& context, const MasterCall& call);
  void on(Context& context, const AwaitProcedure& await);

  // False after telling the caller why not.
  bool can_serve(Context& context) const;
  void campaign(Context& context);
  void stand_by(Context& context, const ServerName& active);
  void take_note(Context& context, const ServerChanges& changes);
  void recover(Context& context, const ServerChanges::Death& death);
  void stop_waiting_if_ready(Context& context);
  void run_cluster(Context& context);
  void abort(Context& context, std::string_view reason);

  Cow<Services> services_;
  Phase phase_ = Phase::backup;
  bool stood_by_ = false;

  // Of the wait for servers.
  Time wait_began_;
  Time last_newcomer_;
  EventId wait_cause_ = 0;
  std::vector<ServerName> log_owners_;  // those that had a WAL directory when it began
};

}  // namespace regionlab::master
