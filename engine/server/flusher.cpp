#include "engine/server/flusher.h"

#include <algorithm>

#include "engine/server/flush_choice.h"
#include "engine/server/split_requests.h"
#include "engine/server/write_limits.h"

namespace regionlab::server {
namespace {

// HBase's hbase.hstore.flush.retries.number and hbase.server.pause.
constexpr int kWriteAttempts = 10;
constexpr Duration kBetweenAttempts = 1_s;
constexpr std::int64_t kChecksPerBlockingWait = 100;

bool is_logged(const Region& region) { return region.phase != RegionPhase::replaying; }

}  // namespace

bool Flusher::receive(Context& context, ServerState& server, const Message& message) {
  return message
      .visit<FlushWanted, MemoryPressure, PeriodicFlushDue, RetryDelayed, WritesDrained, WriteNextStore, StoreWritten>(
          [&](const auto& own) { on(context, server, own); });
}

std::int64_t Flusher::bytes_written(const ServerState& server, RegionId region, std::size_t store) const {
  for (const SlotId id : flushes_.ids()) {
    const Flush& flush = *flushes_.find(id);
    const auto place = static_cast<std::size_t>(std::ranges::find(flush.stores, store) - flush.stores.begin());
    if (flush.wanted.region != region || place == flush.stores.size() || place > flush.files.size()) continue;
    return place < flush.files.size() ? flush.files[place].size : server.rewriter.bytes_written(flush.rewrite);
  }
  return 0;
}

void Flusher::schedule_periodic_flushes(Context& context, ServerState& server) {
  if (server.memstore_size == 0) return;
  for (const Cow<Region>& held : server.regions.all()) {
    const Region& region = *held;
    if (!region.is_serving() || region.periodic_flush_scheduled ||
        !is_due_for_periodic_flush(region, context.clock())) {
      continue;
    }
    const RegionId id = region.id();
    server.regions.edit(id)->periodic_flush_scheduled = true;
    // The delay keeps regions that were written together from flushing together.
    context.after(context.random().up_to(context.settings().server.periodic_flush_delay), PeriodicFlushDue{id});
  }
}

void Flusher::on(Context& context, ServerState& server, const PeriodicFlushDue& due) {
  Region* region = server.regions.edit(due.region);
  if (region == nullptr || !std::exchange(region->periodic_flush_scheduled, false)) return;
  if (region->flush_requested || !is_due_for_periodic_flush(*region, context.clock())) return;
  region->flush_requested = true;
  on(context, server, FlushWanted{.region = due.region, .cause = FlushCause::periodic});
}

void Flusher::on(Context& context, ServerState& server, const MemoryPressure&) {
  const Region* region = region_to_relieve_memory(server);
  // If all are flushing already, the end of one of those flushes asks again.
  server.relieving_memory = region != nullptr;
  if (region != nullptr) on(context, server, FlushWanted{.region = region->id(), .cause = FlushCause::memory_pressure});
}

void Flusher::on(Context& context, ServerState& server, const FlushWanted& wanted) {
  Region* region = server.regions.edit(wanted.region);
  if (region != nullptr && wanted.cause == FlushCause::region_size) {
    context.set_cause(0);  // it is the sum of many writes
    region->flush_requested_by =
        context.record("flush_requested", explain_flush(context, server, *region, wanted.cause));
  }
  const SlotId id = flushes_.add({.wanted = wanted, .cause = context.cause(), .requested = context.now()});
  queue_.insert(wanted.cause == FlushCause::memory_pressure ? queue_.begin() : queue_.end(), id);
  start_what_can(context, server);
}

void Flusher::on(Context& context, ServerState& server, const RetryDelayed&) {
  retry_armed_ = false;
  start_what_can(context, server);
}

void Flusher::start_what_can(Context& context, ServerState& server) {
  std::erase_if(queue_, [&](SlotId id) {
    Flush& flush = *flushes_.find(id);
    context.set_cause(flush.cause);
    Region* region = server.regions.edit(flush.wanted.region);
    const bool automatic = is_automatic(flush.wanted.cause);
    const bool own_life = flush.wanted.cause == FlushCause::close || flush.wanted.cause == FlushCause::replay;
    if (region == nullptr || (!region->is_serving() && !own_life)) {
      finish(context, server, id, Failure{Exception::not_serving_region, "The region closed before it could flush"});
      return true;
    }
    if (region->flushing || (automatic && busy_threads_ >= context.settings().server.flushers)) return false;
    if (is_delayed(context, server, flush, *region)) return false;

    if (automatic) ++busy_threads_;
    flush.began = context.now();
    region->flushing = region->writes_held = true;
    if (region->locks.idle()) {
      context.complete(WritesDrained{id});
    } else {
      region->when_drained = WritesDrained{id};
    }
    return true;
  });
}

// Another file would make reads slower still, so compaction gets time to catch up. Writes go on meanwhile.
bool Flusher::is_delayed(Context& context, ServerState& server, Flush& flush, Region& region) {
  if (!is_automatic(flush.wanted.cause) || flush.wanted.cause == FlushCause::memory_pressure) return false;
  const store::Store* crowded = store_with_too_many_files(region);
  if (crowded == nullptr) return false;
  const Duration wait = region.stores.settings().blocking_wait;
  std::vector<Field> fields = {{"region", region.info()},
                               {"files", count_of(crowded->files().size())},
                               {"limit", crowded->settings().blocking_store_files},
                               {"wait", wait}};
  if (context.now() - flush.requested > wait) {
    flush.cause = context.record("flush_wait_over", std::move(fields));
    return false;
  }
  if (!std::exchange(flush.delayed, true)) {
    region.flush_requested_by = flush.cause = context.record("flush_delayed", std::move(fields));
    if (request_split_if_due(context, server, region) != SplitCheck::requested) {
      context.complete(CompactionWanted{region.id(), {"compact_flush_delayed"}});
    }
  }
  if (!std::exchange(retry_armed_, true)) context.after(std::max(wait / kChecksPerBlockingWait, 1_ms), RetryDelayed{});
  return true;
}

void Flusher::on(Context& context, ServerState& server, const WritesDrained& drained) {
  Flush& flush = *flushes_.find(drained.flush);
  Region& region = *server.regions.edit(flush.wanted.region);
  region.writes_held = false;
  for (Message& write : std::exchange(region.held_writes, {})) context.complete(std::move(write));

  context.set_cause(flush.cause);
  flush.flush_id = is_logged(region) ? region.mvcc.take_id() : region.mvcc.last();
  flush.stores = stores_to_freeze(region, flush.wanted, context.clock());
  if (flush.stores.empty()) return commit(context, server, drained.flush);

  flush.cause = context.record("flush_started", explain_flush(context, server, region, flush.wanted.cause));
  for (const std::size_t index : flush.stores) {
    store::Store& store = region.stores.stores()[index];
    flush.heap_size += store.heap_size();
    store.freeze();
  }
  if (!is_logged(region)) return context.complete(WriteNextStore{drained.flush});
  server.log_marker(context, region, store::WalEntryKind::start_flush, WriteNextStore{drained.flush});
}

void Flusher::on(Context& context, ServerState& server, const WriteNextStore& next) {
  if (server.aborting || context.failure()) return;  // the WAL has failed, and the server with it
  Flush& flush = *flushes_.find(next.flush);
  if (flush.files.size() == flush.stores.size()) return commit(context, server, next.flush);
  const Region& region = *server.regions.find(flush.wanted.region);
  const store::Store& store = region.stores.stores()[flush.stores[flush.files.size()]];
  flush.rewrite = server.rewriter.start(
      context, server.dfs, region.info(),
      store::Rewrite::flush(store, flush.flush_id, {context.clock(), server.smallest_read_point(region)}),
      Rewriter::Pace::full_speed, StoreWritten{next.flush});
}

void Flusher::on(Context& context, ServerState& server, const StoreWritten& written) {
  Flush& flush = *flushes_.find(written.flush);
  const Region& region = *server.regions.find(flush.wanted.region);
  if (const auto* file = context.answer<Rewritten>()) {
    flush.files.push_back(*file);
    context.record(
        "flush_written",
        {{"region", region.info()}, {"size", ByteSize{file->size}}, {"cells", file->cells}, {"output", file->names()}});
    return context.after(context.costs().namenode_call, WriteNextStore{written.flush});
  }
  context.record("flush_failed", {{"region", region.info()}, {"error", to_string(*context.failure())}});
  if (++flush.failures == kWriteAttempts) return context.complete(AbortWanted{{"abort_flush_failed"}});
  context.after(kBetweenAttempts, WriteNextStore{written.flush});
}

void Flusher::commit(Context& context, ServerState& server, SlotId id) {
  const Flush& flush = *flushes_.find(id);
  Region& region = *server.regions.edit(flush.wanted.region);
  if (!flush.stores.empty()) {
    if (server.is_fenced(context)) return context.complete(AbortWanted{{"abort_wal_fenced"}});
    Rewritten total;
    std::int64_t dropped = 0;
    for (std::size_t index = 0; index < flush.stores.size(); ++index) {
      store::Store& store = region.stores.stores()[flush.stores[index]];
      const Rewritten& written = flush.files[index];
      const auto file = commit_store_file(context, region.info(), store.family().name, written.paths.front());
      if (!file) return context.complete(AbortWanted{{"abort_flush_failed"}});
      store.commit_flush(*file);
      total.size += written.size;
      total.cells += written.cells;
      dropped += written.dropped.total();
    }
    server.memstore_size -= flush.heap_size;
    context.record("flush_finished", {{"region", region.info()},
                                      {"memstore", ByteSize{flush.heap_size}},
                                      {"size", ByteSize{total.size}},
                                      {"cells", total.cells},
                                      {"dropped", dropped},
                                      {"files", region.file_count()},
                                      {"took", context.now() - flush.began}});
    if (is_logged(region)) server.log_marker(context, region, store::WalEntryKind::commit_flush);
  }

  region.flushing = region.too_busy = false;
  if (is_automatic(flush.wanted.cause)) {
    --busy_threads_;
    if (request_split_if_due(context, server, region) == SplitCheck::not_due) {
      context.complete(CompactionWanted{region.id(), {"compact_after_flush"}});
    }
  }
  finish(context, server, id, Flushed{flush.flush_id});
  start_what_can(context, server);
}

void Flusher::finish(Context& context, ServerState& server, SlotId id, Message answer) {
  const FlushWanted wanted = flushes_.take(id).wanted;
  if (!wanted.then.empty()) context.complete(wanted.then, std::move(answer));
  Region* region = server.regions.edit(wanted.region);
  if (region != nullptr && wanted.cause <= FlushCause::periodic) region->flush_requested = false;
  if (wanted.cause == FlushCause::memory_pressure) server.relieving_memory = false;
  resume_writes_if_possible(context, server);
  relieve_memory_if_due(context, server);
}

}  // namespace regionlab::server
