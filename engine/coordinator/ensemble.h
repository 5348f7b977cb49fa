// ZooKeeper, as HBase relies on it: sessions, ephemeral nodes, watches and the need for a quorum. Its consensus
// protocol is not simulated. One object stands for all members, so they never disagree, and its znodes survive every
// crash.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/coordinator/calls.h"
#include "engine/coordinator/client_sessions.h"
#include "engine/protocol/context.h"
#include "engine/protocol/process.h"

namespace regionlab::coordinator {

// The lab posts these two to every member.
struct ExpireSessionOf {
  NodeId node;
};
// A fault has struck the node. This changes nothing but the cause that an expiry names.
struct FaultNotice {
  NodeId node;
};

struct SessionStatus {
  Duration timeout;
  Time last_heard;
  Time expires_at;  // unless it is heard from again, or there is no quorum
  NodeId member;
};

class Ensemble : public CopyableProcess<Ensemble> {
 public:
  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override;

  std::optional<Bytes> data(std::string_view path) const;
  std::vector<std::string> children(std::string_view path) const;  // sorted
  // The node's newest session.
  std::optional<SessionStatus> session_of(NodeId node) const;
  bool has_quorum() const { return has_quorum_; }

 private:
  using SessionId = std::pair<NodeId, Incarnation>;

  struct Lease {
    SessionStatus status;
    Time opened;
    ConnectionId connection = 0;
    std::set<std::string, std::less<>> watched;
    std::uint32_t notices_sent = 0;
    EventId last_fault = 0;
    Time last_fault_at;
  };
  struct Node {
    Bytes data;
    std::optional<SessionId> owner;  // of an ephemeral node
  };
  // One client's connections to one member.
  struct Visitor {
    Incarnation incarnation = 0;
    std::set<std::uint64_t> sessions;
    std::int64_t refused = 0;
    Time quiet_until;  // about refusals
  };
  struct SessionLogged {
    Caller caller;
  };
  struct Tick {};
  struct PongDue {
    Caller caller;
    ConnectionId connection = 0;
  };
  // A message for a client, which must go by way of the member that it is connected to.
  struct Relay {
    NodeId member;
    NodeId client;
    Message message;
  };

  static SessionId session_id(const Caller& caller) { return {caller.node, caller.incarnation}; }
  static void renew(Context& context, SessionStatus& status);

  void on(Context& context, const Tick& tick);
  void on(Context& context, const Connect& connect);
  void on(Context& context, const Ping& ping);
  void on(Context& context, const PongDue& due);
  void on(Context& context, const Request& request);
  void on(Context& context, const ReadZnode& read);
  void on(Context& context, const CloseSession& close);
  void on(Context& context, const ExpireSessionOf& order);
  void on(Context& context, const OpenClientSession& open);
  static void on(Context& context, const SessionLogged& logged);
  void on(Context& context, const CloseClientSession& close);
  static void on(Context& context, const Relay& relay);
  void note_fault(Context& context, NodeId node);

  // Null, after telling the caller so, unless this member serves that connection.
  Lease* admit(Context& context, const Caller& caller, ConnectionId connection);
  void check_quorum(Context& context);
  void expire_overdue(Context& context);
  void expire(Context& context, SessionId id, Reason reason);
  void end_session(Context& context, SessionId id);
  void announce_change(Context& context, std::string_view path);
  void notify(Context& context, SessionId id, Lease& lease, std::string_view path) const;
  Znode look_at(std::string_view path, std::optional<SessionId> viewer) const;

  std::map<std::string, Node, std::less<>> znodes_;
  std::map<SessionId, Lease> sessions_;
  std::map<std::pair<NodeId, NodeId>, Visitor> visitors_;  // by member and client
  std::map<NodeId, EventId> last_expiry_;
  EventId last_fault_of_member_ = 0;
  Time next_sweep_;
  bool has_quorum_ = true;
};

}  // namespace regionlab::coordinator
