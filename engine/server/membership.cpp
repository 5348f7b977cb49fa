#include "engine/server/membership.h"

#include <algorithm>

#include "engine/dfs/layout.h"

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

RegionLoad load_of(Context& context, const Region& region) {
  return {region.id(),
          region.requests.reads,
          region.requests.writes,
          region.stores.heap_size(),
          region.file_count(),
          region.stores.file_size(),
          region.locality(context.files(), datanode_beside(context.self())),
          flushed_for_good(region)};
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
  update_loads(context, server.regions);
  const std::int64_t bytes = kSmallMessage + kBytesPerRegionLoad * std::ssize(*loads_);
  context.call(server.master, ServerReport{server.name, *loads_}, context.settings().client.rpc_timeout,
               ReportAnswered{}, bytes);
}

void Membership::update_loads(Context& context, const RegionMap& regions) {
  const std::uint64_t replica_changes = context.files().replica_changes();
  if (std::exchange(replica_changes_reported_, replica_changes) != replica_changes) edits_reported_ = 0;  // locality
  if (edits_reported_ == regions.edits()) return;
  std::vector<RegionLoad> loads;
  loads.reserve(regions.ids().size());
  auto known = loads_->begin();
  for (std::size_t index = 0; index < regions.ids().size(); ++index) {
    const RegionId id = regions.ids()[index];
    while (known != loads_->end() && known->region < id) ++known;
    if (regions.last_edits()[index] > edits_reported_) {
      if (regions.all()[index]->is_serving()) loads.push_back(load_of(context, *regions.all()[index]));
    } else if (known != loads_->end() && known->region == id) {
      loads.push_back(*known);
    }
  }
  loads_ = Cow(std::move(loads));
  edits_reported_ = regions.edits();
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
