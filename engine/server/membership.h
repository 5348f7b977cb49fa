// A region server's standing in the cluster: its ephemeral znode, its reports to the master, and its abort when it
// learns from either that it has been given up for dead.
#pragma once

#include <cstdint>

#include "engine/coordinator/session.h"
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
  static void on(Context& context, ServerState& server, const MasterChanged& changed);
  static void on(Context& context, ServerState& server, const ReportDue& due);
  static void on(Context& context, ServerState& server, const ReportAnswered& answered);
  static void on(Context& context, ServerState& server, const coordinator::SessionExpired& expired);
  static void on(Context& context, ServerState& server, const AbortWanted& abort);
  void on(Context& context, ServerState& server, const ExitDue& due);
  static void report(Context& context, const ServerState& server);

  coordinator::Session session_;
};

}  // namespace regionlab::server
