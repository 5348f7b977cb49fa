#include "engine/server/server_state.h"

#include <algorithm>

#include "engine/dfs/layout.h"

namespace regionlab::server {

std::expected<Region*, Failure> ServerState::serving(Context& context, RegionId id) {
  Region* region = regions.edit(id);
  if (region != nullptr && region->is_serving() && !aborting) [[likely]] {
    return region;
  }
  const std::string here = name_of(name);
  if (aborting) return std::unexpected(Failure{Exception::region_server_aborted, "Server " + here + " aborting"});
  if (region != nullptr) {
    const std::string shown = to_string_binary(region->info().name());
    if (region->phase == RegionPhase::closing) {
      return std::unexpected(Failure{Exception::not_serving_region, shown + " is closing"});
    }
    return std::unexpected(Failure{Exception::region_opening, "Region " + shown + " is opening on " + here});
  }
  if (const auto moved = moved_regions.find(id); moved != moved_regions.end() && context.now() < moved->second.until) {
    const NodeId destination = moved->second.destination;
    return std::unexpected(
        Failure{Exception::region_moved, "Region moved to: " + name_of(destination), destination.number});
  }
  return std::unexpected(Failure{Exception::not_serving_region, "The region is not online on " + here});
}

void ServerState::log_marker(Context& context, Region& region, store::WalEntryKind kind, Message then) {
  Wal& log = wal_of(region);
  log.append({region.id(), region.mvcc.take_id(), context.clock(), kind});
  log.sync(wal_host(context), false, std::move(then));
}

SequenceId ServerState::smallest_read_point(const Region& region) const {
  SequenceId smallest = region.mvcc.read_point();
  for (const SlotId id : scanners.ids()) {
    const OpenScanner& open = *scanners.find(id);
    if (open.region == region.id()) smallest = std::min(smallest, open.scanner.read_point());
  }
  return smallest;
}

bool ServerState::is_fenced(Context& context) const { return !context.files().exists(dfs::wal_directory(name)); }

}  // namespace regionlab::server
