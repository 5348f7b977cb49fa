#include "engine/store/policy/flush_policy.h"

#include <algorithm>
#include <numeric>

namespace regionlab::store {
namespace {

bool is_old(const MemstoreFacts& store, const RegionSettings& settings) {
  return store.edits_behind > settings.periodic_flush_edits ||
         (settings.periodic_flush_age > 0_s && store.oldest_edit_age > settings.periodic_flush_age);
}

}  // namespace

FlushChoice stores_to_flush(std::span<const MemstoreFacts> stores, const RegionSettings& settings) {
  FlushChoice choice{.stores = std::vector<std::size_t>(stores.size())};
  std::iota(choice.stores.begin(), choice.stores.end(), 0);
  if (stores.size() <= 1 || settings.flush_policy == "FlushAllStoresPolicy") return choice;

  choice.lower_bound = settings.family_flush_size > 0
                           ? settings.family_flush_size
                           : std::max(settings.flush_size / std::ssize(stores), settings.family_flush_lower_bound);
  const auto sits_out = [&](std::size_t position) {
    return stores[position].heap_size <= choice.lower_bound && !is_old(stores[position], settings);
  };
  choice.none_stood_out = std::ranges::all_of(choice.stores, sits_out);
  if (!choice.none_stood_out) std::erase_if(choice.stores, sits_out);
  return choice;
}

}  // namespace regionlab::store
