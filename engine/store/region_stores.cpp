#include "engine/store/region_stores.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "engine/model/describe.h"

namespace regionlab::store {
namespace {

// A master's write may arrive long after a later one has deleted its row, and only the marker keeps that region gone.
constexpr Duration kMetaMarkerLife = 60_min;

std::int64_t sum(std::span<const Store> stores, std::int64_t (Store::*size)() const) {
  std::int64_t total = 0;
  for (const Store& store : stores) total += (store.*size)();
  return total;
}

}  // namespace

std::expected<RegionStores, Text> RegionStores::make(RegionInfo info, TableDescriptor table, const Settings& cluster) {
  RegionStores region;
  for (const FamilyDescriptor& family : table.families) {
    auto settings = settings_for(cluster, table, &family);
    if (!settings) return std::unexpected(settings.error());
    if (table.name == kMetaTable)
      settings->time_to_purge_deletes = std::max(settings->time_to_purge_deletes, kMetaMarkerLife);
    region.stores_.emplace_back(family, std::move(*settings));
  }
  auto settings = settings_for(cluster, table);
  if (!settings) return std::unexpected(settings.error());
  region.schema_ = std::make_shared<const Schema>(std::move(info), std::move(table), std::move(*settings));
  return region;
}

std::expected<void, Text> RegionStores::reconfigure(const Settings& cluster) {
  const auto fresh = make(info(), table(), cluster);
  if (!fresh) return std::unexpected(fresh.error());
  schema_ = fresh->schema_;
  for (std::size_t index = 0; index < stores_.size(); ++index) {
    stores_[index].set_settings(fresh->stores_[index].settings());
  }
  return {};
}

const Store* RegionStores::find(BytesView family) const {
  const auto store = std::ranges::find_if(stores_, [&](const Store& each) { return each.family().name == family; });
  return store == stores_.end() ? nullptr : &*store;
}

Store* RegionStores::find(BytesView family) { return const_cast<Store*>(std::as_const(*this).find(family)); }

Failure RegionStores::no_such_family(BytesView family) const {
  return {Exception::no_such_column_family, "Column family " + to_string_binary(family) + " does not exist in region " +
                                                to_string_binary(info().name()) + " in table " + to_string(table())};
}

std::int64_t RegionStores::heap_size() const { return sum(stores_, &Store::heap_size); }
std::int64_t RegionStores::data_size() const { return sum(stores_, &Store::data_size); }
std::int64_t RegionStores::file_size() const { return sum(stores_, &Store::file_size); }

std::int64_t RegionStores::apply(BytesView row, std::span<const Cell> cells, SequenceId sequence_id, Timestamp now) {
  std::int64_t growth = 0;
  for (const Cell& cell : cells) {
    Store* store = find(cell.family);
    invariant(store != nullptr, "a prepared cell belongs to one of the region's families");
    const CellView view = CellView::of(row, cell, sequence_id);
    store->add(view, now);
    growth += cell_heap_size(view.data_size());
  }
  return growth;
}

}  // namespace regionlab::store
