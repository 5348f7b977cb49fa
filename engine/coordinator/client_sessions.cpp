#include "engine/coordinator/client_sessions.h"

#include "engine/coordinator/calls.h"

namespace regionlab::coordinator {
namespace {

struct Opening {
  ClientSession session;
  std::size_t earlier_attempts = 0;
  Message then;
};

void attempt(Context& context, std::size_t member, std::size_t earlier_attempts, Message then) {
  const std::size_t members = context.count(Role::coordinator);
  const ClientSession session{node_of(Role::coordinator, member % members + 1), context.random().next()};
  context.call(session.member, OpenClientSession{session.id},
               connect_timeout(context.settings().coordinator.session_timeout, members),
               Opening{session, earlier_attempts, std::move(then)});
}

}  // namespace

void open_client_session(Context& context, Message then) {
  attempt(context, context.random().below(context.count(Role::coordinator)), 0, std::move(then));
}

void close_client_session(Context& context, const ClientSession& session) {
  context.send(session.member, CloseClientSession{session.id});
}

bool receive_for_client_session(Context& context, const Message& message) {
  const auto* opening = message.as<Opening>();
  if (opening == nullptr) return false;
  if (context.answer<Done>() != nullptr) {
    context.complete(opening->then, opening->session);
    return true;
  }
  // A member that was only slow may yet open it.
  if (context.answer<Disconnected>() == nullptr) close_client_session(context, opening->session);
  if (opening->earlier_attempts + 1 < context.count(Role::coordinator)) {
    attempt(context, opening->session.member.number, opening->earlier_attempts + 1, opening->then);
  } else {
    context.complete(opening->then, Failure{Exception::io, "KeeperErrorCode = ConnectionLoss for /hbase/hbaseid"});
  }
  return true;
}

}  // namespace regionlab::coordinator
