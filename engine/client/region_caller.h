// Carries one request to the region that holds a row, retrying until it is answered or the client gives up.
#pragma once

#include <optional>

#include "base/slots.h"
#include "engine/client/connection.h"

namespace regionlab::client {

// The answer to a ScanRequest that opens a scanner.
struct ScannerOpened {
  Location location;
  Message reply;  // a ScanReply
};

// A request that is not an Action. It is answered with whatever the server replies.
struct RegionRequest {
  Bytes row;
  Side side = Side::at;
  Message request;               // a ScanRequest is addressed to whichever region holds the row
  std::optional<RegionId> only;  // NotServingRegionException at once if another region has taken this one's place
};

class RegionCaller {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, Connection& connection, const Message& message);

  void call(Context& context, Connection& connection, TableId table, Action action, Message then);  // Result
  void call(Context& context, Connection& connection, TableId table, RegionRequest request, Message then);

 private:
  struct Call {
    TableId table = 0;
    Action action;  // this or the next
    std::shared_ptr<const RegionRequest> other;
    Message then;
    Attempts attempts;
    Location location;  // of the attempt under way

    const Bytes& row() const { return other ? other->row : action.row(); }
    Side side() const { return other ? other->side : Side::at; }
    bool may_go_to(const Location& place) const { return !other || !other->only || other->only == place.region->id; }
  };
  struct Answered {
    SlotId call = 0;
  };
  struct Located {
    SlotId call = 0;
  };
  struct SleepEnded {
    SlotId call = 0;
  };
  struct TableChecked {
    SlotId call = 0;
  };

  void on(Context& context, Connection& connection, const Answered& answered);
  void on(Context& context, Connection& connection, const Located& located);
  void on(Context& context, Connection& connection, const SleepEnded& ended);
  void on(Context& context, Connection& connection, const TableChecked& checked);
  void attempt(Context& context, Connection& connection, SlotId id);
  void send(Context& context, Connection& connection, SlotId id, const Location& location);
  void retry(Context& context, Connection& connection, SlotId id, const Failure& failure);
  void finish(Context& context, SlotId id, Message answer);

  Slots<Call> calls_;
};

}  // namespace regionlab::client
