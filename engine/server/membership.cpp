#include "engine/server/membership.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/protocol/status_calls.h"

namespace regionlab::server {
namespace {

// For this long an aborting server still answers, with RegionServerAbortedException.
constexpr Duration kTimeToExit = 200_ms;
constexpr std::int64_t kBytesPerRegionLoad = 100;

// The splitter leaves out edits up to this id, so it must never be one that the region could hand out again. After a
// crash the region numbers on from its files and from the id that it opened with, not from markers or lost edits.
SequenceId flushed_for_good(const Region& region) {
  SequenceId on_disk = region.open_sequence_id;
  for (const store::Store& store : region.stores.stores()) on_disk = std::max(on_disk, store.max_file_sequence_id());
  return std::min(on_disk, region.flushed_sequence_id());
}

}  // namespace

// The WAL directory comes first: a new master finds dead servers as directories without a znode.
void Membership::join(Context& context, ServerState& server) {
  context.files().make_directory(dfs::wal_directory(server.name));
  session_.open(context);
  session_.create_ephemeral(context, dfs::join(coordinator::kServersZnode, name_of(server.name)), {}, ZnodeCreated{});
}

bool Membership::receive(Context& context, ServerState& server, const Message& message) {
  return session_.receive(context, message) ||
         message.visit<ReportDue, ReportAnswered, ZnodeCreated, MasterChanged, coordinator::SessionExpired, AbortWanted,
                       ExitDue>([&](const auto& own) { on(context, server, own); });
}

void Membership::on(Context& context, ServerState&, const ZnodeCreated&) {
  session_.watch(context, std::string(coordinator::kMasterZnode), MasterChanged{});
  context.after(context.settings().server.report_period, ReportDue{});
}

void Membership::on(Context& context, ServerState& server, const MasterChanged&) {
  const std::optional<Bytes>& data = context.answer<coordinator::Znode>()->data;
  server.master = data ? parse_server_name(*data)->node : NodeId{};
  report(context, server);
}

void Membership::on(Context& context, ServerState& server, const ReportDue& due) {
  context.set_cause(0);
  report(context, server);
  context.after(context.settings().server.report_period, due);
}

void Membership::report(Context& context, const ServerState& server) {
  if (!server.master || server.aborting) return;
  ServerReport report{server.name};
  for (const Cow<Region>& region : server.regions.all()) {
    if (!region->is_serving()) continue;
    report.regions.push_back({region->id(), region->requests.reads, region->requests.writes, region->stores.heap_size(),
                              region->file_count(), region->stores.file_size(),
                              region->locality(context.files(), datanode_beside(context.self())),
                              flushed_for_good(*region)});
  }
  const std::int64_t bytes = kSmallMessage + kBytesPerRegionLoad * std::ssize(report.regions);
  context.call(server.master, std::move(report), context.settings().client.rpc_timeout, ReportAnswered{}, bytes);
}

void Membership::on(Context& context, ServerState&, const ReportAnswered&) {
  const auto* failure = context.answer<Failure>();
  if (failure != nullptr && failure->exception == Exception::you_are_dead) {
    context.after(kTimeToRealize, AbortWanted{{"abort_you_are_dead"}});
  }
}

void Membership::on(Context& context, ServerState& server, const coordinator::SessionExpired&) {
  on(context, server, AbortWanted{{"abort_session_expired"}});
}

// It does not flush: its regions may already be open elsewhere, and the WAL has what they need.
void Membership::on(Context& context, ServerState& server, const AbortWanted& abort) {
  if (std::exchange(server.aborting, true)) return;
  context.record("server_aborted", {{"why", abort.why}, {"regions", count_of(server.regions.ids().size())}});
  server.wal.fail(context);
  server.meta_wal.fail(context);
  context.after(kTimeToExit, ExitDue{});
}

void Membership::on(Context& context, ServerState&, const ExitDue&) {
  session_.close(context);
  context.exit();
}

}  // namespace regionlab::server
