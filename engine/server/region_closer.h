// Closes a region: flushes once while it still serves, then refuses requests and flushes the little that is left.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/protocol/server_calls.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class RegionCloser {
 public:
  void close(Context& context, ServerState& server, const CloseRegion& order, const Caller& caller);
  bool receive(Context& context, ServerState& server, const Message& message);

 private:
  struct Closing {
    std::vector<Caller> callers;
    NodeId destination;
    Time began;
  };
  struct CloseOnceOpen {
    CloseRegion order;
    Caller caller;
  };
  struct CloseNext {
    enum class Stage : std::uint8_t { stop_serving, announce, leave };

    RegionId region;
    Stage stage = Stage::stop_serving;
  };

  static void stop_serving(Context& context, ServerState& server, Region& region);
  static void announce(Context& context, ServerState& server, Region& region);
  void leave(Context& context, ServerState& server, const Region& region);

  std::map<RegionId, Closing> closings_;
};

}  // namespace regionlab::server
