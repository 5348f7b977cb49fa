#include "engine/client/master_caller.h"

#include "engine/protocol/master_calls.h"

namespace regionlab::client {
namespace {

// Any other exception is the master's verdict on the request, even if a region server would be asked again after it.
bool is_about_reaching_master(Exception exception) {
  switch (exception) {
    case Exception::connect:
    case Exception::connection_closed:
    case Exception::failed_server:
    case Exception::call_timeout:
    case Exception::server_not_running_yet:
    case Exception::master_not_running:
    case Exception::please_hold: return true;
    default: return false;
  }
}

}  // namespace

bool MasterCaller::receive(Context& context, Connection& connection, const Message& message) {
  return message.visit<Answered, MasterFound, AttemptDue>([&](const auto& own) { on(context, connection, own); });
}

void MasterCaller::call(Context& context, Connection& connection, Message request, Message then) {
  const MasterCall call{new_nonce(context), std::move(request)};
  on(context, connection, AttemptDue{calls_.add({call, std::move(then), {context.now()}})});
}

void MasterCaller::on(Context& context, Connection& connection, const AttemptDue& due) {
  if (!master_) return connection.find_server(context, coordinator::kMasterZnode, MasterFound{due.call});
  const Call& call = *calls_.find(due.call);
  const Duration timeout = call.attempts.timeout(context.now(), connection.settings(context));
  connection.call(context, master_, call.request, timeout, Answered{due.call});
}

void MasterCaller::on(Context& context, Connection& connection, const MasterFound& found) {
  const auto* answer = context.answer<ServerFound>();
  if (answer != nullptr && answer->server) {
    master_ = answer->server;
    return on(context, connection, AttemptDue{found.call});
  }
  const std::string why = answer != nullptr ? "KeeperErrorCode = NoNode for " + std::string(coordinator::kMasterZnode)
                                            : context.failure()->message;
  retry(context, connection, found.call, {Exception::master_not_running, why});
}

void MasterCaller::on(Context& context, Connection& connection, const Answered& answered) {
  Call& call = *calls_.find(answered.call);
  if (const auto* submitted = context.answer<ProcedureSubmitted>()) {
    call.request = AwaitProcedure{submitted->procedure};
    call.attempts = {context.now()};
    return on(context, connection, AttemptDue{answered.call});
  }
  const auto failure = connection.failure(context);
  if (!failure || !is_about_reaching_master(failure->exception)) {
    if (failure) connection.retry_policy().count(failure->exception);
    return context.complete(calls_.take(answered.call).then, context.answer());
  }

  forget_master();
  // A procedure may outlast many RPC timeouts with nothing wrong.
  const bool still_waiting = failure->exception == Exception::call_timeout &&
                             call.request.as<AwaitProcedure>() != nullptr &&
                             context.now() < call.attempts.started + connection.settings(context).operation_timeout;
  if (still_waiting) return on(context, connection, AttemptDue{answered.call});
  retry(context, connection, answered.call, *failure);
}

void MasterCaller::retry(Context& context, Connection& connection, SlotId id, const Failure& failure) {
  const auto sleep = connection.after_failure(context, calls_.find(id)->attempts, failure, "master");
  if (sleep) return context.after(*sleep, AttemptDue{id});
  // Users are told that there is no master, rather than how often the client looked for one.
  const Exception last = failure.exception;
  const bool is_absent =
      last == Exception::master_not_running || last == Exception::connect || last == Exception::failed_server;
  context.complete(calls_.take(id).then,
                   is_absent ? Failure{Exception::master_not_running, failure.message} : sleep.error());
}

}  // namespace regionlab::client
