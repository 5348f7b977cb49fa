#include "engine/coordinator/reader.h"

#include "engine/coordinator/calls.h"

namespace regionlab::coordinator {

void Reader::read(Context& context, std::string path, Message then) {
  send(context, {std::move(path), std::move(then), member_});
}

void Reader::send(Context& context, const Attempt& attempt) {
  const Duration patience =
      connect_timeout(context.settings().coordinator.session_timeout, context.count(Role::coordinator));
  context.call(node_of(Role::coordinator, attempt.member + 1), ReadZnode{attempt.path}, patience, attempt);
}

bool Reader::receive(Context& context, const Message& message) {
  const auto* attempt = message.as<Attempt>();
  if (attempt == nullptr) return false;
  const std::size_t members = context.count(Role::coordinator);
  if (context.answer<Znode>() != nullptr) {
    member_ = attempt->member;
    context.complete(attempt->then, context.answer());
  } else if (attempt->earlier_attempts + 1 < members) {
    send(context, {attempt->path, attempt->then, (attempt->member + 1) % members, attempt->earlier_attempts + 1});
  } else {
    context.complete(attempt->then, Failure{Exception::io, "KeeperErrorCode = ConnectionLoss for " + attempt->path});
  }
  return true;
}

}  // namespace regionlab::coordinator
