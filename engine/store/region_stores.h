// The data of one region: a store for each family. Row locks, sequence ids and the read point are the server's.
#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/region_info.h"
#include "engine/store/store.h"

namespace regionlab::store {

class RegionStores {
 public:
  // Empty stores under the cluster's settings and the descriptor's overrides, which may be faulty.
  static std::expected<RegionStores, Text> make(RegionInfo info, TableDescriptor table, const Settings& cluster);

  // Takes up changed cluster settings. Nothing changes if it fails.
  std::expected<void, Text> reconfigure(const Settings& cluster);

  const RegionInfo& info() const { return schema_->info; }
  const TableDescriptor& table() const { return schema_->table; }
  bool read_only() const { return schema_->read_only; }
  // The table's. Each store has its family's.
  const RegionSettings& settings() const { return schema_->settings; }

  // In the order of the descriptor's families.
  std::span<const Store> stores() const { return stores_; }
  std::span<Store> stores() { return stores_; }
  const Store* find(BytesView family) const;
  Store* find(BytesView family);
  Failure no_such_family(BytesView family) const;

  // Of all memstores, frozen ones included.
  std::int64_t heap_size() const;
  std::int64_t data_size() const;
  std::int64_t file_size() const;

  // Puts the cells that prepare_mutation() made into the memstores, and says by how much the heap size grew.
  // To replay cell by cell, use find() and Store::add().
  std::int64_t apply(BytesView row, std::span<const Cell> cells, SequenceId sequence_id, Timestamp now);

 private:
  struct Schema {
    RegionInfo info;
    TableDescriptor table;
    RegionSettings settings;
    bool read_only = table.read_only();  // asked at every write
  };

  RegionStores() = default;

  std::shared_ptr<const Schema> schema_;
  std::vector<Store> stores_;
};

}  // namespace regionlab::store
