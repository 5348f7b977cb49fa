#include "engine/server/region_closer.h"

#include "engine/dfs/region_files.h"
#include "engine/server/compacted_files.h"
#include "engine/server/requests.h"

namespace regionlab::server {
namespace {

constexpr Duration kRememberMove = 2_min;
constexpr Duration kWhileOpening = 100_ms;

}  // namespace

void RegionCloser::close(Context& context, ServerState& server, const CloseRegion& order, const Caller& caller) {
  Region* region = server.regions.edit(order.region);
  if (region == nullptr) return context.reply(caller, Done{});
  if (const auto closing = closings_.find(order.region); closing != closings_.end()) {
    closing->second.callers.push_back(caller);
    return;
  }
  if (!region->is_serving()) return context.after(kWhileOpening, CloseOnceOpen{order, caller});

  closings_[order.region] = {{caller}, order.destination, context.now()};
  region->phase = RegionPhase::preclosing;
  context.record("region_closing", {{"region", region->info()}});
  context.complete(CompactionsCancelled{order.region});
  if (region->stores.data_size() <= region->stores.settings().preclose_flush_size) {
    return context.complete(CloseNext{order.region});
  }
  context.complete(FlushWanted{.region = order.region, .cause = FlushCause::preclose, .then = CloseNext{order.region}});
}

bool RegionCloser::receive(Context& context, ServerState& server, const Message& message) {
  if (const auto* waiting = message.as<CloseOnceOpen>()) {
    close(context, server, waiting->order, waiting->caller);
    return true;
  }
  const auto* next = message.as<CloseNext>();
  if (next == nullptr) return false;
  if (server.aborting || context.failure()) return true;  // only a failed WAL stops a close, and the server with it
  Region& region = *server.regions.edit(next->region);
  if (server.is_fenced(context)) {
    context.complete(AbortWanted{{"abort_wal_fenced"}});
  } else if (next->stage == CloseNext::Stage::stop_serving) {
    stop_serving(context, server, region);
  } else if (next->stage == CloseNext::Stage::announce) {
    announce(context, server, region);
  } else {
    leave(context, server, region);
  }
  return true;
}

void RegionCloser::stop_serving(Context& context, ServerState& server, Region& region) {
  region.phase = RegionPhase::closing;
  for (const SlotId id : server.scanners.ids()) {
    if (server.scanners.find(id)->region == region.id()) server.scanners.erase(id);
  }
  context.complete(FlushWanted{
      .region = region.id(), .cause = FlushCause::close, .then = CloseNext{region.id(), CloseNext::Stage::announce}});
}

void RegionCloser::announce(Context& context, ServerState& server, Region& region) {
  archive_compacted_files(context, server, region.id());
  server.log_marker(context, region, store::WalEntryKind::region_close,
                    CloseNext{region.id(), CloseNext::Stage::leave});
  dfs::raise_max_sequence_id(context.files(), region.info(), region.mvcc.last(), context.clock());
}

void RegionCloser::leave(Context& context, ServerState& server, const Region& region) {
  const RegionId id = region.id();
  const Closing closing = std::move(closings_.extract(id).mapped());
  context.record("region_closed", {{"region", region.info()}, {"took", context.now() - closing.began}});
  if (closing.destination && closing.destination != context.self()) {
    server.moved_regions[id] = {closing.destination, context.now() + kRememberMove};
  }
  server.regions.erase(id);
  for (const Caller& caller : closing.callers) context.reply(caller, Done{});
}

}  // namespace regionlab::server
