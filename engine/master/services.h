// The parts of an active master, which procedures, chores and administrators' requests all work on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/coordinator/session.h"
#include "engine/master/master_store.h"
#include "engine/master/meta_access.h"
#include "engine/master/procedure/executor.h"
#include "engine/master/region_states.h"
#include "engine/master/server_manager.h"

namespace regionlab::master {

// HBase gathers assignments, and orders for one server, into batches. All that shows of this is the wait.
class Batch {
 public:
  // How long until the batch that is gathering now, or else a new one, is due.
  Duration join(Time now, Duration gathering) {
    if (now >= due_) due_ = now + gathering;
    return due_ - now;
  }

 private:
  Time due_;
};

// Comes back to the master when clients can learn where hbase:meta has opened.
struct MetaPublished {};

struct Services {
  ServerName name;
  std::vector<ServerName> backups;
  coordinator::Session session;
  MasterStore store;
  MetaAccess meta;
  ServerManager servers;
  RegionStates regions;
  Executor executor;
  bool meta_loaded = false;

  Batch assignments;
  std::map<NodeId, Batch> dispatches;
  std::uint64_t orders_given = 0;

  // Higher than that of any order so far, by any master.
  std::uint64_t next_order() { return store.epoch() << 32 | ++orders_given; }

  // Whether a move, assign or unassign may start: no procedure is working on the region, or on its whole table.
  bool may_transit(const RegionInfo& region) const;

  // What the store holds beside procedures. A change becomes durable with the next MasterStore::sync().
  bool is_on(MasterSwitch which) const;
  void set_switch(MasterSwitch which, bool on);
  std::optional<Namespace> find_namespace(std::string_view space) const;
  std::vector<Namespace> namespaces() const;  // by name
  void put_namespace(const Namespace& space);
  void remove_namespace(std::string_view space);
  // Whether a master has ever finished setting up the system tables.
  bool is_bootstrapped() const;
  void mark_bootstrapped();
  // The region of hbase:meta has no row in itself.
  void save_meta_region();
  void load_meta_region(Time now);

  void publish_meta_location(Context& context);
  void take_meta_contents(Context& context, MetaContents contents);
};

}  // namespace regionlab::master
