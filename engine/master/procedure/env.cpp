#include "engine/master/procedure/env.h"

#include <algorithm>

namespace regionlab::master {
namespace {

constexpr Duration kFirstBackoff = 100_ms;
constexpr std::int64_t kMostDoublings = 5;

}  // namespace

void Env::spawn_assignments(std::vector<TransitRegionStateProcedure> assignments) {
  const std::vector<ServerName>& servers = master.servers.online();
  std::size_t next = servers.empty() ? 0 : context.random().below(servers.size());
  for (TransitRegionStateProcedure& assignment : assignments) {
    if (!servers.empty() && !master.servers.online_at(assignment.preferred)) {
      assignment.preferred = servers[next++ % servers.size()].node;
    }
    spawn(std::move(assignment));
  }
}

void Env::put_region(const MetaEntry& entry) {
  master.regions.put(entry, context.now());
  if (entry.region.is_meta()) return master.save_meta_region();
  master.meta.put(entry);
  changed_meta_ = true;
}

void Env::remove_region(const RegionInfo& region) {
  master.meta.remove(region);
  master.regions.remove(region);
  changed_meta_ = true;
}

void Env::put_table(TableDescriptor descriptor, TableState state) {
  if (!is_system_table(descriptor.name)) changed_table_ = descriptor.name;
  master.meta.put_table_state(descriptor.name, state);
  master.regions.put_table({std::move(descriptor), state});
  changed_meta_ = true;
}

void Env::remove_table(const TableName& table) {
  changed_table_ = table;
  master.meta.put_table_state(table, std::nullopt);
  master.regions.remove_table(table);
  changed_meta_ = true;
}

Flow Env::wait_for(Signal signal) {
  master.executor.waiting_[signal].push_back(wake());
  return {};
}

Flow Env::sleep(Duration length) {
  context.after(length, wake());
  return {};
}

Flow Env::back_off() { return sleep(kFirstBackoff * (1 << std::min(procedure_.attempts++, kMostDoublings))); }

Flow Env::call(const ServerName& server, Message request) { return call_after({}, server, std::move(request)); }

Flow Env::dispatch(const ServerName& server, Message request) {
  const Duration delay = master.dispatches[server.node].join(context.now(), context.settings().master.dispatch_delay);
  return call_after(delay, server, std::move(request));
}

// After a failure, the next call first backs off.
Flow Env::call_after(Duration delay, const ServerName& server, Message request) {
  procedure_.awaited_server = server;
  if (context.failure()) return back_off();
  context.after(delay, Executor::Dispatch{wake(), server.node, std::move(request)});
  return {};
}

Flow Env::mutate(const TableName& table, Mutation mutation) {
  if (context.failure()) return back_off();
  master.meta.client().mutate(context, table, std::move(mutation), wake());
  return {};
}

bool Env::is_refused() const {
  const auto* failure = context.answer<Failure>();
  return failure != nullptr && failure->exception != Exception::server_not_running_yet &&
         failure->exception != Exception::region_server_aborted && failure->exception != Exception::damaged_wal;
}

Flow require_table(const Env& env, const TableName& table, std::optional<TableState> state) {
  const TableStatus* status = env.master.regions.find_table(table);
  if (status == nullptr) return fail(Exception::table_not_found, table);
  if (!state || status->state == *state) return next_step();
  return fail(state == TableState::enabled ? Exception::table_not_enabled : Exception::table_not_disabled, table);
}

}  // namespace regionlab::master
