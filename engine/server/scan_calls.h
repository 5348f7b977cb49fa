// Serves scanners. One call reads in steps until it has enough, reaches the region's end, or has used half its time;
// in the last case the reply is a heartbeat, which may be empty.
#pragma once

#include <cstdint>

#include "engine/protocol/data_calls.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class ScanCalls {
 public:
  void begin(Context& context, ServerState& server, const Handler& handler, const ScanRequest& request);
  bool receive(Context& context, ServerState& server, const Message& message);
  static void expire_leases(Context& context, ServerState& server);

 private:
  struct Call {
    Handler handler;
    RegionId region;
    SlotId scanner = 0;
    store::ScanLimits left;
    Time heartbeat_at;
    bool enough = false;
    bool finished = false;  // the scanner has nothing more to give
    ScanReply reply;
  };
  struct StepPaid {
    SlotId call = 0;
  };

  void step(Context& context, ServerState& server, SlotId id, store::ReadContext& reading, Duration work);
  void on(Context& context, ServerState& server, const StepPaid& paid);
  static void on(Context& context, ServerState& server, const CloseScanner& close);
  void fail(Context& context, ServerState& server, SlotId id, const Failure& failure);

  Slots<Call> calls_;
};

}  // namespace regionlab::server
