#include "engine/server/row_calls.h"

#include <algorithm>

#include "engine/protocol/request_actions.h"
#include "engine/protocol/safeguard.h"
#include "engine/server/write_limits.h"
#include "engine/store/mutate.h"

namespace regionlab::server {
namespace {

bool is_atomic(const Message& request) {
  const auto* multi = request.as<MultiRequest>();
  return multi != nullptr && multi->atomic;
}

bool is_get(const Action& action) { return action.get != nullptr; }
bool is_plain_write(const Action& action) { return action.mutation && !action.mutation->needs_exclusive_lock(); }

// What an increment or append answered when it was applied. As in HBase, it is read again from the store.
std::expected<Row, Failure> earlier_answer(const Region& region, const Mutation& mutation, SequenceId edit,
                                           store::ReadContext& reading) {
  Scan get = Scan::of_row(mutation.row);
  for (const Cell& cell : mutation.cells) get.columns.push_back({cell.family, cell.qualifier});
  reading.read_point = edit;
  return store::get(region.stores, get, reading);
}

// Leaves each edit its first cell, and returns the others.
std::vector<store::RowEdit> tear_after_first_cells(std::vector<store::RowEdit>& edits) {
  std::vector<store::RowEdit> rest;
  for (store::RowEdit& edit : edits) {
    if (edit.cells.size() > 1) rest.push_back({.row = edit.row, .cells = {edit.cells.begin() + 1, edit.cells.end()}});
    edit.cells.resize(1);
  }
  return rest;
}

Failure wrong_region(const Region& region, BytesView row) {
  return {Exception::not_serving_region,
          "WrongRegionException: Row " + to_string_binary(row) + " is outside " + region.info().label()};
}

}  // namespace

void RowCalls::Call::fail_batch(const Failure& failure) {
  for (Result& result : batch_results()) result = {.failure = failure};
}

bool RowCalls::receive(Context& context, ServerState& server, const Message& message) {
  return message.visit<NextBatch, Synced, RowsRead, Locked, Prepared, Visible>(
      [&](const auto& own) { on(context, server, own); });
}

void RowCalls::begin(Context& context, ServerState& server, const Handler& handler, const Message& request) {
  std::size_t actions = 0;
  std::int64_t cells = 0;
  for_each_action(request, [&](RegionId, const Action& action) {
    ++actions;
    cells += action.mutation ? std::ssize(action.mutation->cells) : 0;
  });
  const SlotId id = calls_.add({.handler = handler, .request = request, .results = std::vector<Result>(actions)});
  if (request.as<GetRequest>() == nullptr) {
    return context.compute(context.costs().rpc + context.costs().cell_write * cells, NextBatch{id});
  }
  calls_.find(id)->unpaid_work = context.costs().rpc;  // paid together with the read
  on(context, server, NextBatch{id});
}

bool RowCalls::select_batch(Call& call) {
  for (; call.part < part_count(call.request); ++call.part) {
    const RequestPart part = part_of(call.request, call.part);
    const std::span<const Action> rest = part.actions.subspan(call.done - call.part_start);
    if (rest.empty()) {
      call.part_start = call.done;
      continue;
    }
    const auto is_alike = is_get(rest.front()) ? is_get : is_plain_write;
    const auto run_end = is_atomic(call.request) ? rest.end() : std::ranges::find_if_not(rest, is_alike);
    call.region = part.region;
    call.batch = rest.first(std::max<std::size_t>(1, static_cast<std::size_t>(run_end - rest.begin())));
    return true;
  }
  return false;
}

void RowCalls::on(Context& context, ServerState& server, const NextBatch& next) {
  Call& call = *calls_.find(next.call);
  if (!select_batch(call)) return reply(context, server, next.call);
  const auto region = server.serving(context, call.region);
  if (!region) {
    call.fail_batch(region.error());
    return end_batch(context, server, next.call);
  }
  if (is_get(call.batch.front())) return read_rows(context, server, next.call, **region);
  admit_writes(context, server, next.call, **region);
}

void RowCalls::read_rows(Context& context, ServerState& server, SlotId id, Region& region) {
  Call& call = *calls_.find(id);
  store::ReadContext reading{context.clock(), region.mvcc.read_point(), &server.block_cache};
  for (std::size_t index = 0; index < call.batch.size(); ++index) {
    const Scan& get = *call.batch[index].get;
    Result& result = call.batch_results()[index];
    auto row = region.info().contains(get.start_row) ? store::get(region.stores, get, reading)
                                                     : std::unexpected(wrong_region(region, get.start_row));
    if (row) {
      result.row = *std::move(row);
    } else {
      result.failure = row.error();
    }
    result.sequence = reading.read_point;
    result.report = std::exchange(reading.report, {});
    reading.damage.reset();
    call.unpaid_work += processor_time(result.report.cost, context.costs());
  }
  region.requests.reads += std::ssize(call.batch);
  server.fetcher.fetch(context, std::exchange(call.unpaid_work, {}), reading.disk_reads, RowsRead{id});
}

void RowCalls::on(Context& context, ServerState& server, const RowsRead& read) {
  if (const auto failure = context.failure()) calls_.find(read.call)->fail_batch(*failure);
  end_batch(context, server, read.call);
}

void RowCalls::admit_writes(Context& context, ServerState& server, SlotId id, Region& region) {
  Call& call = *calls_.find(id);
  if (must_wait_for_memory(context, server, region)) {
    server.writes_awaiting_memory.emplace_back(NextBatch{id});
    return;
  }
  if (const auto refusal = refuse_if_too_busy(context, server, region)) {
    call.fail_batch(*refusal);
    return end_batch(context, server, id);
  }
  if (region.writes_held) {
    region.held_writes.emplace_back(NextBatch{id});
    return;
  }
  call.lock_asked = context.now();
  const bool exclusive = !is_plain_write(call.batch.front()) && context.upholds(Safeguard::row_locks, region.info());
  if (region.locks.acquire(id, call.batch, exclusive)) on(context, server, Locked{id});
}

// From here until unlock() the region cannot close, as closing waits for every lock.
void RowCalls::on(Context& context, ServerState& server, const Locked& locked) {
  Call& call = *calls_.find(locked.call);
  Region& region = *server.regions.edit(call.region);
  store::ReadContext reading{context.clock(), region.mvcc.read_point(), &server.block_cache};
  prepare(context, server, call, region, reading);
  if (!context.upholds(Safeguard::atomic_rows, region.info())) call.torn_off = tear_after_first_cells(call.edits);
  const Duration work = processor_time(reading.report.cost, context.costs());
  if (work == Duration{} && reading.disk_reads.empty()) return log(context, server, locked.call, region);
  server.fetcher.fetch(context, work, reading.disk_reads, Prepared{locked.call});
}

void RowCalls::prepare(const Context& context, ServerState& server, Call& call, const Region& region,
                       store::ReadContext& reading) {
  call.edits.clear();
  call.durability = Durability::skip_wal;
  for (std::size_t index = 0; index < call.batch.size(); ++index) {
    const Action& action = call.batch[index];
    const Mutation& mutation = *action.mutation;
    Result& result = call.batch_results()[index];
    const bool may_be_retry = action.nonce != 0 && context.upholds(Safeguard::nonces, region.info());
    if (const auto edit = may_be_retry ? server.nonces.find(action.nonce, context.now()) : std::nullopt) {
      auto row = earlier_answer(region, mutation, *edit, reading);
      result = row ? Result{.row = *std::move(row), .sequence = *edit} : Result{.failure = row.error()};
      if (!result.row.cells.empty()) result.timestamp = result.row.cells.front().timestamp;
      continue;
    }
    auto prepared = region.info().contains(mutation.row) ? store::prepare_mutation(region.stores, mutation, reading)
                                                         : std::unexpected(wrong_region(region, mutation.row));
    if (!prepared) {
      result.failure = prepared.error();
      continue;
    }
    result.applied = prepared->applied;
    if (prepared->edit.cells.empty()) continue;
    result.timestamp = prepared->edit.cells.front().timestamp;
    if (mutation.needs_nonce()) result.row = {mutation.row, prepared->edit.cells};
    prepared->edit.nonce = action.nonce;
    call.edits.push_back(std::move(prepared->edit));
    const bool own_level = mutation.durability != Durability::use_default;
    call.durability = std::max(call.durability, own_level ? mutation.durability : region.durability);
  }
  if (!is_atomic(call.request)) return;
  const auto failed =
      std::ranges::find_if(call.batch_results(), [](const Result& result) { return result.failure.has_value(); });
  if (failed == call.batch_results().end()) return;
  call.fail_batch(Failure(*failed->failure));
  call.edits.clear();
}

void RowCalls::on(Context& context, ServerState& server, const Prepared& prepared) {
  Call& call = *calls_.find(prepared.call);
  if (const auto failure = context.failure()) {
    call.fail_batch(*failure);
    call.edits.clear();
    call.torn_off.clear();
  }
  log(context, server, prepared.call, *server.regions.edit(call.region));
}

void RowCalls::log(Context& context, ServerState& server, SlotId id, Region& region) {
  Call& call = *calls_.find(id);
  if (call.edits.empty()) return unlock(context, server, id, region);
  call.sequence_id = region.mvcc.begin();
  if (call.durability == Durability::skip_wal) return apply(context, server, id, region);

  Wal& wal = server.wal_of(region);
  const Wal::Host host = server.wal_host(context);
  wal.append({call.region, call.sequence_id, context.clock()}, call.edits);
  if (call.durability != Durability::async_wal && context.upholds(Safeguard::wal_sync, region.info())) {
    return wal.sync(host, call.durability == Durability::fsync_wal, Synced{id});
  }
  wal.write_if_due(host);
  apply(context, server, id, region);
}

void RowCalls::on(Context& context, ServerState& server, const Synced& synced) {
  Call& call = *calls_.find(synced.call);
  Region& region = *server.regions.edit(call.region);
  if (context.answer<Done>() != nullptr) return apply(context, server, synced.call, region);
  call.fail_batch(*context.failure());
  complete_edit(context, server, synced.call, region);
}

void RowCalls::apply(Context& context, ServerState& server, SlotId id, Region& region) {
  Call& call = *calls_.find(id);
  for (const store::RowEdit& edit : call.edits) {
    server.memstore_size += region.stores.apply(edit.row, edit.cells, call.sequence_id, context.clock());
    if (edit.nonce != 0) {
      server.nonces.remember(edit.nonce, call.sequence_id, context.now(), context.settings().server.nonce_grace_period);
    }
  }
  for (Result& result : call.batch_results()) result.sequence = call.sequence_id;
  region.requests.writes += std::ssize(call.edits);
  request_flush_if_due(context, server, region);
  complete_edit(context, server, id, region);
}

void RowCalls::complete_edit(Context& context, ServerState& server, SlotId id, Region& region) {
  const SequenceId sequence_id = calls_.find(id)->sequence_id;
  region.mvcc.complete(sequence_id);
  region.mvcc.release_visible([&](SlotId waiting) { context.complete(Visible{waiting}); });
  if (region.mvcc.read_point() < sequence_id) return region.mvcc.await(sequence_id, id);
  unlock(context, server, id, region);
}

void RowCalls::on(Context& context, ServerState& server, const Visible& visible) {
  unlock(context, server, visible.call, *server.regions.edit(calls_.find(visible.call)->region));
}

void RowCalls::unlock(Context& context, ServerState& server, SlotId id, Region& region) {
  if (Call& call = *calls_.find(id); !call.torn_off.empty()) {
    call.edits = std::exchange(call.torn_off, {});
    return log(context, server, id, region);
  }
  for (const SlotId granted : region.locks.release(id)) context.complete(Locked{granted});
  if (region.locks.idle() && !region.when_drained.empty()) context.complete(std::exchange(region.when_drained, {}));
  end_batch(context, server, id);
}

void RowCalls::end_batch(Context& context, ServerState& server, SlotId id) {
  Call& call = *calls_.find(id);
  call.done += call.batch.size();
  if (call.done == call.results.size()) return reply(context, server, id);
  context.complete(NextBatch{id});
}

void RowCalls::reply(Context& context, ServerState& server, SlotId id) {
  Call& call = *calls_.find(id);
  std::int64_t bytes = kSmallMessage;
  for (const Result& result : call.results) bytes += wire_size(result.row);
  Message answer;
  if (call.request.as<MultiRequest>() != nullptr) {
    answer = MultiReply{std::move(call.results)};
  } else if (Result& only = call.results.front(); only.failure) {
    answer = *std::move(only.failure);
  } else {
    answer = std::move(only);
  }
  server.pool(call.handler.for_meta).finish(context, call.handler, std::move(answer), bytes);
  calls_.erase(id);
}

void RowCalls::expire_lock_waits(Context& context, ServerState& server) {
  for (const SlotId id : calls_.ids()) {
    Call& call = *calls_.find(id);
    const Region* region = server.regions.find(call.region);
    if (region == nullptr || !region->locks.is_waiting(id)) continue;
    if (context.now() - call.lock_asked < context.settings().server.row_lock_wait) continue;
    call.fail_batch(
        {Exception::io, "Timed out waiting for lock for row: " + to_string_binary(call.batch.front().row())});
    unlock(context, server, id, *server.regions.edit(call.region));
  }
}

}  // namespace regionlab::server
