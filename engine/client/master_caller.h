// Carries an administrator's request to the active master, and waits for the procedure that it starts. Both survive a
// failover: the request has a nonce, and the next master knows the procedure.
#pragma once

#include <optional>

#include "base/slots.h"
#include "engine/client/connection.h"

namespace regionlab::client {

class MasterCaller {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, Connection& connection, const Message& message);

  void call(Context& context, Connection& connection, Message request, Message then);
  void forget_master() { master_ = {}; }

 private:
  struct Call {
    Message request;  // a MasterCall, and later an AwaitProcedure
    Message then;
    Attempts attempts;
  };
  struct AttemptDue {
    SlotId call = 0;
  };
  struct MasterFound {
    SlotId call = 0;
  };
  struct Answered {
    SlotId call = 0;
  };

  void on(Context& context, Connection& connection, const AttemptDue& due);
  void on(Context& context, Connection& connection, const MasterFound& found);
  void on(Context& context, Connection& connection, const Answered& answered);
  void retry(Context& context, Connection& connection, SlotId id, const Failure& failure);

  Slots<Call> calls_;
  NodeId master_;
};

}  // namespace regionlab::client
