// A region server's standing in the cluster: its ephemeral znode, its reports to the master, and its abort when it
// learns from either that it has been given up for dead.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/coordinator/session.h"
#include "engine/protocol/status_calls.h"
#include "engine/server/requests.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class Membership {
 public:
  void join(Context& context, ServerState& server);
  bool receive(Context& context, ServerState& server, const Message& message);

 private:
  struct ZnodeCreated {};
  struct MasterChanged {};
  struct ReportDue {};
  struct ReportAnswered {};
  struct ExitDue {};

  void on(Context& context, ServerState& server, const ZnodeCreated& created);
  void on(Context& context, ServerState& server, const MasterChanged& changed);
  void on(Context& context, ServerState& server, const ReportDue& due);
  static void on(Context& context, ServerState& server, const ReportAnswered& answered);
  static void on(Context& context, ServerState& server, const coordinator::SessionExpired& expired);
  static void on(Context& context, ServerState& server, const AbortWanted& abort);
  void on(Context& context, ServerState& server, const ExitDue& due);
  void report(Context& context, const ServerState& server);
  void update_loads(Context& context, const RegionMap& regions);

  coordinator::Session session_;

  // Most regions of a large cluster are idle, so only those that have changed since the last report are measured.
  Cow<std::vector<RegionLoad>> loads_;
  std::uint64_t edits_reported_ = 0;
  std::uint64_t replica_changes_reported_ = 0;
};

}  // namespace regionlab::server
