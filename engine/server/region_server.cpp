#include "engine/server/region_server.h"

#include "engine/protocol/request_actions.h"
#include "engine/server/compacted_files.h"
#include "engine/server/memory_marks.h"
#include "engine/server/region_admin.h"
#include "engine/server/split_requests.h"
#include "engine/server/write_limits.h"

namespace regionlab::server {
namespace {

struct CallFacts {
  RegionId region;
  std::int64_t bytes = kSmallMessage;
};

// What admitting a call needs to know. Nothing, if the message is not a client's read or write.
std::optional<CallFacts> facts_of(const Message& request) {
  if (const auto* mutate = request.as<MutateRequest>()) return CallFacts{mutate->region, wire_size(mutate->action)};
  if (const auto* get = request.as<GetRequest>()) return CallFacts{get->region};
  if (const auto* scan = request.as<ScanRequest>()) return CallFacts{scan->region};
  if (request.as<MultiRequest>() == nullptr) return std::nullopt;
  CallFacts facts;
  for_each_action(request, [&](RegionId region, const Action& action) {
    facts.region = region;
    facts.bytes += wire_size(action);
  });
  return facts;
}

}  // namespace

void RegionServer::start(Context& context) {
  const ServerSettings& settings = context.settings().server;
  const ServerName name{context.self(), context.clock()};
  state_.name = name;
  state_.block_cache.set_capacity(block_cache_size(settings));
  state_.handlers = HandlerPool(settings, false);
  state_.meta_handlers = HandlerPool(settings, true);
  state_.wal = Wal(name, false);
  state_.meta_wal = Wal(name, true);
  membership_.join(context, state_);
  compactor_.tune_throughput(context, state_);
  context.after(settings.chore_period, ChoresDue{});
  next_discharge_ = context.now() + settings.discharger_period;
  context.after(settings.discharger_period, DischargeDue{});
}

void RegionServer::crash(Context& context) {
  if (state_.memstore_size > 0) {
    context.record("memstores_lost",
                   {{"size", ByteSize{state_.memstore_size}}, {"regions", count_of(state_.regions.ids().size())}});
  }
  *this = {};
}

// In order of how often each part is meant.
void RegionServer::receive(Context& context, const Message& message) {
  const Wal::Host host = state_.wal_host(context);
  const bool handled = row_calls_.receive(context, state_, message) || receive_client_call(context, message) ||
                       state_.dfs.receive(context, message) || state_.wal.receive(host, message) ||
                       scan_calls_.receive(context, state_, message) ||
                       state_.fetcher.receive(context, state_.dfs, state_.block_cache, message) ||
                       message.visit<CallTaken, ChoresDue, DischargeDue, OpenRegion, CloseRegion, ClearBlockCache,
                                     RollWal, SettingsChanged>([&](const auto& own) { on(context, own); }) ||
                       membership_.receive(context, state_, message) || state_.meta_wal.receive(host, message) ||
                       state_.rewriter.receive(context, state_.dfs, state_.fetcher, message) ||
                       flusher_.receive(context, state_, message) || compactor_.receive(context, state_, message) ||
                       opener_.receive(context, state_, message) || closer_.receive(context, state_, message) ||
                       splitter_.receive(context, state_, message) || receive_split_answer(context, state_, message) ||
                       receive_region_admin(context, state_, compactor_, message);
  invariant(handled, "some part of a region server knows each message that it is sent");
}

bool RegionServer::receive_client_call(Context& context, const Message& message) {
  const auto facts = facts_of(message);
  if (!facts) return false;
  const auto handler = state_.pool(facts->region == RegionInfo::meta().id).admit(context, message, facts->bytes);
  if (handler) serve(context, *handler, message);
  return true;
}

void RegionServer::on(Context& context, const CallTaken& taken) { serve(context, taken.handler, taken.request); }

void RegionServer::serve(Context& context, const Handler& handler, const Message& request) {
  if (const auto* scan = request.as<ScanRequest>()) return scan_calls_.begin(context, state_, handler, *scan);
  row_calls_.begin(context, state_, handler, request);
}

bool RegionServer::accept_order(Context& context, const ServerName& addressee, RegionId region, std::uint64_t order) {
  if (addressee != state_.name) {
    context.reply(
        Failure{Exception::server_not_running_yet, "This is " + name_of(state_.name) + ", not " + name_of(addressee)});
  } else if (state_.aborting) {
    context.reply(Failure{Exception::region_server_aborted, "Server " + name_of(state_.name) + " aborting"});
  } else if (order < latest_orders_[region]) {
    context.reply(Failure{Exception::do_not_retry, "A later order about this region has overtaken this one"});
  } else {
    latest_orders_[region] = order;
    return true;
  }
  return false;
}

void RegionServer::on(Context& context, const OpenRegion& order) {
  if (accept_order(context, order.server, order.region.id, order.order)) opener_.open(context, state_, order);
}

void RegionServer::on(Context& context, const CloseRegion& order) {
  if (accept_order(context, order.server, order.region, order.order))
    closer_.close(context, state_, order, context.caller());
}

void RegionServer::on(Context& context, const ClearBlockCache& request) {
  const auto region = state_.serving(context, request.region);
  if (!region) return context.reply(region.error());
  const std::int64_t before = state_.block_cache.block_count();
  for (const store::Store& store : (*region)->stores.stores()) {
    for (const store::StoreFile& file : store.files()) state_.block_cache.evict_file(file.cache_id());
  }
  context.reply(BlocksEvicted{before - state_.block_cache.block_count()});
}

void RegionServer::on(Context& context, const RollWal&) {
  for (Wal* wal : {&state_.wal, &state_.meta_wal}) wal->request_roll(state_.wal_host(context), {"wal_by_user"});
  context.reply(Done{});
}

void RegionServer::on(Context& context, const ChoresDue& due) {
  const ServerSettings& settings = context.settings().server;
  context.set_cause(0);
  context.after(settings.chore_period, due);
  if (state_.aborting) return;
  Flusher::schedule_periodic_flushes(context, state_);
  compactor_.tune_throughput(context, state_);
  if (++chore_rounds_ % settings.compaction_check_multiplier == 0) compactor_.check_all_stores(context, state_);
  resume_writes_if_possible(context, state_);  // a failed open or a new setting frees memory without a flush
  row_calls_.expire_lock_waits(context, state_);
  ScanCalls::expire_leases(context, state_);
  for (Wal* wal : {&state_.wal, &state_.meta_wal}) {
    context.set_cause(0);
    wal->check_timers(state_.wal_host(context));
  }
  std::erase_if(state_.moved_regions, [&](const auto& moved) { return moved.second.until < context.now(); });
}

void RegionServer::on(Context& context, const DischargeDue& due) {
  if (context.now() < next_discharge_) return;  // the period has changed, and another timer has taken over
  next_discharge_ = context.now() + context.settings().server.discharger_period;
  context.after(context.settings().server.discharger_period, due);
  if (state_.is_fenced(context)) return;
  // A region that had to keep a file last time was edited then, so it comes up again.
  const std::uint64_t since = std::exchange(edits_at_discharge_, state_.regions.edits());
  for (std::size_t index = 0; index < state_.regions.ids().size(); ++index) {
    context.set_cause(0);
    if (state_.regions.last_edits()[index] > since)
      archive_compacted_files(context, state_, state_.regions.ids()[index]);
  }
}

void RegionServer::on(Context& context, const SettingsChanged&) {
  const ServerSettings& settings = context.settings().server;
  state_.block_cache.set_capacity(block_cache_size(settings));
  for (const RegionId id : state_.regions.ids()) {
    Region& region = *state_.regions.edit(id);
    if (const auto taken = region.stores.reconfigure(context.settings()); !taken) {
      context.record("settings_refused", {{"region", region.info()}, {"error", taken.error()}});
    }
  }
  if (context.now() + settings.discharger_period < next_discharge_) {
    next_discharge_ = context.now() + settings.discharger_period;
    context.after(settings.discharger_period, DischargeDue{});
  }
}

}  // namespace regionlab::server
