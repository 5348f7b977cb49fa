// Opens a region: loads its store files, replays what a crash left in recovered.edits, flushes that, and only then
// serves.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/protocol/server_calls.h"
#include "engine/server/server_state.h"

namespace regionlab::server {

class RegionOpener {
 public:
  void open(Context& context, ServerState& server, const OpenRegion& order);
  bool receive(Context& context, ServerState& server, const Message& message);

 private:
  struct Opening {
    std::vector<Caller> callers;
    Time began;
    std::vector<std::string> edit_files;  // in the order of their sequence ids
    std::size_t file = 0;
    std::int64_t offset = 0;
  };
  struct OpenNext {
    enum class Stage : std::uint8_t { load, replay, announce, serve };

    RegionId region;
    Stage stage = Stage::load;
  };

  void load(Context& context, ServerState& server, Region& region);
  void replay(Context& context, ServerState& server, Region& region);
  void announce(Context& context, ServerState& server, Region& region);
  void serve(Context& context, Region& region);
  void fail(Context& context, ServerState& server, const Region& region, const Failure& failure);

  std::map<RegionId, Opening> openings_;
};

}  // namespace regionlab::server
