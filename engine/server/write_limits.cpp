#include "engine/server/write_limits.h"

#include <fmt/format.h>

#include "engine/server/memory_marks.h"
#include "engine/server/requests.h"

namespace regionlab::server {
namespace {

// As Hadoop writes sizes in messages: "4.0 M".
std::string hadoop_size(std::int64_t bytes) {
  const bool gigabytes = bytes >= kGigabyte;
  const bool megabytes = bytes >= kMegabyte;
  const std::int64_t unit = gigabytes ? kGigabyte : megabytes ? kMegabyte : kKilobyte;
  return fmt::format("{:.1f} {}", static_cast<double>(bytes) / static_cast<double>(unit),
                     gigabytes   ? 'G'
                     : megabytes ? 'M'
                                 : 'K');
}

}  // namespace

bool must_wait_for_memory(Context& context, ServerState& server, const Region& region) {
  const std::int64_t high_mark = memstore_high_mark(context.settings().server);
  if (server.memstore_size < high_mark || server.memstore_size == 0 || region.info().is_meta()) [[likely]] {
    return false;
  }
  if (server.writes_awaiting_memory.empty()) {
    context.record("writes_blocked", {{"size", ByteSize{server.memstore_size}}, {"limit", ByteSize{high_mark}}});
  }
  relieve_memory_if_due(context, server);
  return true;
}

void resume_writes_if_possible(Context& context, ServerState& server) {
  std::vector<Message>& waiting = server.writes_awaiting_memory;
  if (waiting.empty() || server.memstore_size >= memstore_high_mark(context.settings().server)) return;
  context.record("writes_unblocked", {{"size", ByteSize{server.memstore_size}}, {"calls", count_of(waiting.size())}});
  for (Message& write : std::exchange(waiting, {})) context.complete(std::move(write));
}

std::optional<Failure> refuse_if_too_busy(Context& context, ServerState& server, Region& region) {
  const std::int64_t size = region.stores.heap_size();
  if (size <= region.blocking_size() || region.info().is_meta()) [[likely]] {
    return std::nullopt;
  }
  ++region.requests.refused_writes;
  if (!std::exchange(region.too_busy, true)) {
    context.set_cause(region.flush_requested_by);
    context.record("region_too_busy", {{"region", region.info()},
                                       {"size", ByteSize{size}},
                                       {"limit", ByteSize{region.blocking_size()}},
                                       {"multiplier", region.stores.settings().block_multiplier}});
  }
  request_flush_if_due(context, server, region);
  return Failure{Exception::region_too_busy,
                 fmt::format("Over memstore limit={}, regionName={}, server={}", hadoop_size(region.blocking_size()),
                             region.info().encoded_name(), name_of(server.name))};
}

void request_flush_if_due(Context& context, ServerState& server, Region& region) {
  if (!region.flush_requested && region.stores.heap_size() > region.stores.settings().flush_size) {
    region.flush_requested = true;
    context.complete(FlushWanted{.region = region.id(), .cause = FlushCause::region_size});
  }
  relieve_memory_if_due(context, server);
}

void relieve_memory_if_due(Context& context, ServerState& server) {
  if (server.relieving_memory || server.memstore_size < memstore_low_mark(context.settings().server)) return;
  server.relieving_memory = true;
  context.complete(MemoryPressure{});
}

}  // namespace regionlab::server
