#include "engine/server/flush_choice.h"

#include <algorithm>
#include <array>

#include "engine/server/memory_marks.h"
#include "engine/store/policy/flush_policy.h"

namespace regionlab::server {
namespace {

constexpr Duration kSystemTableFlushAge = 5_min;

// In the order of FlushCause.
constexpr std::array<std::string_view, 11> kFlushReasons = {
    "flush_region_size", "flush_periodic",    "flush_too_many_wals", "flush_memory_pressure",
    "flush_by_user",     "flush_preclose",    "flush_close",         "flush_snapshot",
    "flush_bulk_load",   "flush_split_point", "flush_replay"};

Duration periodic_flush_age(const Region& region) {
  return is_system_table(region.info().table) ? kSystemTableFlushAge : region.stores.settings().periodic_flush_age;
}

store::MemstoreFacts facts_of(const store::Store& store, const Region& region, Timestamp clock) {
  if (store.active().empty()) return {};
  return {store.active().heap_size(), Duration::from_millis(clock - store.active().first_edit_time()),
          count_of(region.mvcc.last() - store.active().min_sequence_id())};
}

bool has_too_many_edits(const Region& region, Timestamp clock) {
  return std::ranges::any_of(region.stores.stores(), [&](const store::Store& store) {
    return facts_of(store, region, clock).edits_behind > region.stores.settings().periodic_flush_edits;
  });
}

}  // namespace

const store::Store* store_with_too_many_files(const Region& region) {
  if (region.info().is_meta() || !region.stores.table().compaction_enabled()) return nullptr;
  const auto found = std::ranges::find_if(region.stores.stores(), [](const store::Store& store) {
    return std::ssize(store.files()) > store.settings().blocking_store_files;
  });
  return found == region.stores.stores().end() ? nullptr : &*found;
}

bool is_due_for_periodic_flush(const Region& region, Timestamp clock) {
  const Duration age = periodic_flush_age(region);
  const auto is_old = [&](const store::Store& store) { return facts_of(store, region, clock).oldest_edit_age > age; };
  return has_too_many_edits(region, clock) || (age > Duration{} && std::ranges::any_of(region.stores.stores(), is_old));
}

const Region* region_to_relieve_memory(const ServerState& server) {
  const auto size_of = [](const Region* region) { return region == nullptr ? 0 : region->stores.heap_size(); };
  const Region* largest = nullptr;
  const Region* largest_unblocked = nullptr;
  for (const Cow<Region>& held : server.regions.all()) {
    const Region* region = &*held;
    if (!region->is_serving() || region->flushing) continue;
    if (size_of(region) > size_of(largest)) largest = region;
    if (size_of(region) > size_of(largest_unblocked) && !store_with_too_many_files(*region)) largest_unblocked = region;
  }
  return size_of(largest) > 2 * size_of(largest_unblocked) ? largest : largest_unblocked;
}

std::vector<std::size_t> stores_to_freeze(const Region& region, const FlushWanted& wanted, Timestamp clock) {
  const std::span<const store::Store> stores = region.stores.stores();
  std::vector<std::size_t> chosen;
  if (is_automatic(wanted.cause) && wanted.cause != FlushCause::too_many_wals) {
    std::vector<store::MemstoreFacts> facts;
    for (const store::Store& store : stores) facts.push_back(facts_of(store, region, clock));
    chosen = store::stores_to_flush(facts, region.stores.settings()).stores;
  } else {
    for (std::size_t index = 0; index < stores.size(); ++index) {
      const bool named = !wanted.family || *wanted.family == stores[index].family().name;
      const bool pinning = wanted.pinned_up_to == 0 || stores[index].active().min_sequence_id() <= wanted.pinned_up_to;
      if (named && pinning) chosen.push_back(index);
    }
  }
  std::erase_if(chosen, [&](std::size_t index) { return stores[index].active().empty(); });
  return chosen;
}

std::vector<Field> explain_flush(Context& context, const ServerState& server, const Region& region, FlushCause cause) {
  std::vector<Field> fields = {{"region", region.info()},
                               {"why", Reason{kFlushReasons.at(static_cast<std::size_t>(cause))}},
                               {"memstore", ByteSize{region.stores.heap_size()}}};
  if (cause == FlushCause::region_size) {
    fields.push_back({"limit", ByteSize{region.stores.settings().flush_size}});
  } else if (cause == FlushCause::periodic && has_too_many_edits(region, context.clock())) {
    fields[1].value = Reason{"flush_many_edits"};
    fields.push_back({"edits", region.stores.settings().periodic_flush_edits});
  } else if (cause == FlushCause::periodic) {
    fields.push_back({"age", periodic_flush_age(region)});
  } else if (cause == FlushCause::memory_pressure) {
    fields.push_back({"total", ByteSize{server.memstore_size}});
    fields.push_back({"limit", ByteSize{memstore_low_mark(context.settings().server)}});
  }
  return fields;
}

}  // namespace regionlab::server
