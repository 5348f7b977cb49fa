#include "engine/server/compactor.h"

#include <algorithm>
#include <limits>

#include "engine/protocol/safeguard.h"
#include "engine/server/compacted_files.h"
#include "engine/server/compaction_events.h"
#include "engine/server/split_requests.h"

namespace regionlab::server {
namespace {

using Thread = Compaction::Thread;

// A daughter's references keep its parent alive and itself from splitting, so they go first.
constexpr std::int64_t kReferencePriority = std::numeric_limits<std::int32_t>::min();

bool reads_references(const store::Store& store) {
  return std::ranges::any_of(store.files(), &store::StoreFile::is_reference);
}

std::int64_t priority_of(const store::Store& store) {
  return store::compaction_priority(std::ssize(store.files()), store.settings());
}

std::vector<store::StoreFile> files_at(const store::Store& store, const store::FilePositions& positions) {
  std::vector<store::StoreFile> files;
  for (const std::size_t position : positions) files.push_back(store.files()[position]);
  return files;
}

}  // namespace

bool Compactor::receive(Context& context, ServerState& server, const Message& message) {
  const bool own = message.visit<CompactionWanted, Compacted, CompactRegion, CompactionsCancelled, SwitchCompactions>(
      [&](const auto& payload) { on(context, server, payload); });
  if (own) start_what_can(context, server);
  return own;
}

bool Compactor::is_enabled(Context& context, const Region& region) const {
  return switched_on_.value_or(context.settings().server.compactions_enabled) && region.phase == RegionPhase::open &&
         region.stores.table().compaction_enabled();
}

store::StoreFacts Compactor::facts_of(Context& context, const Region& region, std::size_t index) const {
  const store::Store& store = region.stores.stores()[index];
  store::StoreFacts facts{{}, store.family().ttl_seconds, store.family().min_versions, context.clock()};
  for (const store::StoreFile& file : store.files()) {
    const bool compacting = std::ranges::any_of(compactions_, [&](const Compaction& other) {
      return other.region == region.id() && std::ranges::contains(other.inputs, file.name(), &store::StoreFile::name);
    });
    const store::FileInfo& info = file.info();
    facts.files.push_back({file.name(), file.size(), info.cell_count, info.min_timestamp, info.max_timestamp,
                           info.stamp.created, file.is_reference(), compacting, info.stamp.major,
                           locality_of(file, context.files(), datanode_beside(context.self()))});
  }
  return facts;
}

Compaction& Compactor::enqueue(Context& context, const Region& region, std::size_t index, Reason why) {
  const store::Store& store = region.stores.stores()[index];
  const EventId asker = context.cause();
  const EventId cause = record_compaction_requested(context, region, store, why);
  context.set_cause(asker);
  const std::int64_t priority = reads_references(store) ? kReferencePriority : priority_of(store);
  return compactions_.emplace_back(
      Compaction{.number = ++requests_, .region = region.id(), .store = index, .priority = priority, .cause = cause});
}

void Compactor::on(Context& context, ServerState& server, const CompactionWanted& wanted) {
  const Region* region = server.regions.find(wanted.region);
  if (region == nullptr || !is_enabled(context, *region)) return;
  for (std::size_t index = 0; index < region->stores.stores().size(); ++index) {
    const store::Store& store = region->stores.stores()[index];
    const bool already_asked = std::ranges::any_of(compactions_, [&](const Compaction& other) {
      return other.region == wanted.region && other.store == index && other.inputs.empty();
    });
    if (already_asked) continue;
    if (reads_references(store)) {
      enqueue(context, *region, index, {"compact_references"});
    } else if (store::needs_compaction(facts_of(context, *region, index), store.settings())) {
      enqueue(context, *region, index, wanted.why);
    }
  }
}

void Compactor::check_all_stores(Context& context, ServerState& server) {
  for (const Cow<Region>& region : server.regions.all()) {
    if (!is_enabled(context, *region)) continue;
    on(context, server, CompactionWanted{region->id(), {"compact_by_checker"}});
    if (std::ranges::contains(compactions_, region->id(), &Compaction::region)) continue;
    for (std::size_t index = 0; index < region->stores.stores().size(); ++index) {
      if (store::major_compaction_due(facts_of(context, *region, index), region->stores.stores()[index].settings())) {
        enqueue(context, *region, index, {"compact_major_due"});
      }
    }
  }
  start_what_can(context, server);
}

void Compactor::on(Context& context, ServerState& server, const CompactRegion& request) {
  const auto serving = server.serving(context, request.region);
  if (!serving) return context.reply(serving.error());
  const Region& region = **serving;
  if (request.family && region.stores.find(*request.family) == nullptr) {
    return context.reply(region.stores.no_such_family(*request.family));
  }
  context.reply(Done{});
  if (!is_enabled(context, region)) return;
  const EventId asker = context.cause();
  for (std::size_t index = 0; index < region.stores.stores().size(); ++index) {
    if (request.family && *request.family != region.stores.stores()[index].family().name) continue;
    if (request.major) major_wanted_.insert({request.region, index});
    context.set_cause(asker);
    Compaction& compaction = enqueue(context, region, index, {"compact_by_user"});
    compaction.by_user = true;
    compaction.priority = store::kUserPriority;
    if (!select(context, server, compaction)) compactions_.pop_back();
  }
}

void Compactor::remove_expired_files(Context& context, Region& region, std::size_t index) const {
  store::Store& store = region.stores.stores()[index];
  const auto expired = files_at(store, store::expired_files(facts_of(context, region, index), store.settings()));
  if (expired.empty()) return;
  record_expired_files(context, region, store, expired);
  replace_files(context, region, store, expired, {});
}

bool Compactor::select(Context& context, ServerState& server, Compaction& compaction) {
  if (server.is_fenced(context)) return false;
  context.set_cause(compaction.cause);
  Region& region = *server.regions.edit(compaction.region);
  remove_expired_files(context, region, compaction.store);
  const store::Store& store = region.stores.stores()[compaction.store];
  const bool force_major = major_wanted_.contains({compaction.region, compaction.store});
  compaction.selection = store::select_compaction(facts_of(context, region, compaction.store), store.settings(),
                                                  {compaction.by_user, force_major});
  compaction.inputs = files_at(store, compaction.selection.files);
  if (compaction.selection.major) major_wanted_.erase({compaction.region, compaction.store});
  if (compaction.inputs.empty()) record_compaction_skipped(context, region, store, compaction.selection);
  return !compaction.inputs.empty();
}

void Compactor::start_what_can(Context& context, ServerState& server) {
  const ServerSettings& settings = context.settings().server;
  const auto is_free = [&](Thread pool, std::int64_t threads) {
    return std::ranges::count(compactions_, pool, &Compaction::thread) < threads;
  };
  // A small thread may find that its job is large, and so hand it on.
  while (is_free(Thread::small, settings.small_compaction_threads) && start_one(context, server, Thread::small)) {
  }
  while (is_free(Thread::large, settings.large_compaction_threads) && start_one(context, server, Thread::large)) {
  }
}

// False if there was nothing for this thread to look at. An idle large thread takes small jobs.
bool Compactor::start_one(Context& context, ServerState& server, Thread thread) {
  const auto rank = [&](const Compaction& compaction) {
    const bool eligible = compaction.thread == Thread::none && (thread == Thread::large || !compaction.selection.large);
    return std::tuple(!eligible, !compaction.selection.large, compaction.priority);
  };
  const auto best = std::ranges::min_element(compactions_, {}, rank);
  if (best == compactions_.end() || std::get<0>(rank(*best))) return false;
  if (best->inputs.empty() && !select(context, server, *best)) {
    compactions_.erase(best);
    return true;
  }
  if (best->selection.large && thread == Thread::small) return true;

  const Region& region = *server.regions.find(best->region);
  const store::Store& store = region.stores.stores()[best->store];
  context.set_cause(best->cause);
  best->cause = record_compaction_started(context, region, store, best->selection);
  best->thread = thread;
  best->began = context.now();
  const bool drops_markers = best->selection.all_files || !context.upholds(Safeguard::delete_markers, region.info());
  auto rewrite = store::Rewrite::compaction(store, {best->inputs, drops_markers, best->selection.boundaries},
                                            {context.clock(), server.smallest_read_point(region)});
  best->rewrite = server.rewriter.start(context, server.dfs, region.info(), std::move(rewrite),
                                        Rewriter::Pace::throttled, Compacted{best->number});
  return true;
}

void Compactor::on(Context& context, ServerState& server, const Compacted& compacted) {
  const auto found = std::ranges::find(compactions_, compacted.number, &Compaction::number);
  if (found == compactions_.end()) return;
  const Compaction compaction = std::move(*found);
  compactions_.erase(found);
  context.set_cause(compaction.cause);
  if (const auto* written = context.answer<Rewritten>()) return commit(context, server, compaction, *written);
  context.record("compaction_failed", {{"region", server.regions.find(compaction.region)->info()},
                                       {"error", to_string(*context.failure())}});
}

void Compactor::commit(Context& context, ServerState& server, const Compaction& compaction, const Rewritten& written) {
  if (server.is_fenced(context)) return context.complete(AbortWanted{{"abort_wal_fenced"}});
  Region& region = *server.regions.edit(compaction.region);
  store::Store& store = region.stores.stores()[compaction.store];
  std::vector<store::StoreFile> outputs;
  for (const std::string& path : written.paths) {
    const auto file = commit_store_file(context, region.info(), store.family().name, path);
    if (!file) return context.complete(AbortWanted{{"abort_compaction_failed"}});
    outputs.push_back(*file);
  }
  replace_files(context, region, store, compaction.inputs, outputs);
  record_compaction_finished(context, region, store, compaction.selection, compaction.inputs, written,
                             context.now() - compaction.began);
  server.log_marker(context, region, store::WalEntryKind::compaction);

  if (priority_of(store) <= 0 || reads_references(store)) {
    on(context, server, CompactionWanted{region.id(), {"compact_still_blocked"}});
  } else {
    request_split_if_due(context, server, region);
  }
}

void Compactor::cancel_if(Context& context, ServerState& server, auto&& predicate) {
  std::erase_if(compactions_, [&](const Compaction& compaction) {
    if (!predicate(compaction)) return false;
    if (compaction.thread != Thread::none) {
      server.rewriter.cancel(context, compaction.rewrite);
      context.record("compaction_cancelled", {{"region", server.regions.find(compaction.region)->info()}});
    }
    return true;
  });
}

void Compactor::on(Context& context, ServerState& server, const CompactionsCancelled& cancelled) {
  cancel_if(context, server, [&](const Compaction& compaction) { return compaction.region == cancelled.region; });
  std::erase_if(major_wanted_, [&](const auto& store) { return store.first == cancelled.region; });
}

void Compactor::on(Context& context, ServerState& server, const SwitchCompactions& request) {
  context.reply(SwitchState{switched_on_.value_or(context.settings().server.compactions_enabled)});
  switched_on_ = request.on;
  if (!request.on) cancel_if(context, server, [](const Compaction&) { return true; });
}

void Compactor::tune_throughput(Context& context, ServerState& server) {
  if (context.now() < next_tuning_) return;
  next_tuning_ = context.now() + context.settings().server.compaction_throughput_tune_period;
  double pressure = 0;
  for (const Cow<Region>& region : server.regions.all()) {
    for (const store::Store& store : region->stores.stores()) {
      pressure = std::max(pressure, store::compaction_pressure(std::ssize(store.files()), store.settings()));
    }
  }
  server.rewriter.limit_throughput(store::compaction_throughput(pressure, context.settings().server));
}

}  // namespace regionlab::server
