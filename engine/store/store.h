// One column family of one region: a memstore, its frozen predecessor while that is being flushed, and store files.
// A copy costs one pointer and is a snapshot, which is how scanners stay correct across flushes and compactions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/cow.h"
#include "engine/config/settings.h"
#include "engine/model/schema.h"
#include "engine/store/file/store_file.h"
#include "engine/store/memstore.h"

namespace regionlab::store {

class Store {
 public:
  Store(FamilyDescriptor family, RegionSettings settings);

  const FamilyDescriptor& family() const { return schema_->family; }
  const RegionSettings& settings() const { return schema_->settings; }
  void set_settings(RegionSettings settings);

  const MemStore& active() const { return state_->active; }
  const MemStore& frozen() const { return state_->frozen; }  // empty unless a flush is under way
  // Oldest first, by sequence id.
  const std::vector<StoreFile>& files() const { return *state_->files; }
  // Replaced by a compaction and no longer read, but not yet archived.
  const std::vector<StoreFile>& compacted_files() const { return *state_->compacted; }

  // Of both memstores together.
  std::int64_t heap_size() const { return active().heap_size() + frozen().heap_size(); }
  std::int64_t data_size() const { return active().data_size() + frozen().data_size(); }
  std::optional<SequenceId> lowest_unflushed_sequence_id() const;

  std::int64_t file_size() const;
  // The highest of any file, or 0. A replay skips edits up to here.
  SequenceId max_file_sequence_id() const;
  // Compacted references count until they are archived.
  bool has_references() const;

  void add(const CellView& cell, Timestamp now) { state_.edit().active.add(cell, now); }

  // A flush: freeze(), run a Rewrite, open its output, commit_flush(). No other flush may be under way.
  void freeze();
  void commit_flush(StoreFile file);

  // When the region opens, and for a bulk load.
  void add_file(StoreFile file);
  // Swaps the file list in one step. With no outputs it removes files that have expired.
  void commit_compaction(std::span<const StoreFile> inputs, std::span<const StoreFile> outputs);
  void forget_compacted_file(std::string_view name);

 private:
  struct Schema {
    FamilyDescriptor family;
    RegionSettings settings;
  };
  struct State {
    MemStore active;
    MemStore frozen;
    Cow<std::vector<StoreFile>> files;
    Cow<std::vector<StoreFile>> compacted;
  };

  std::shared_ptr<const Schema> schema_;
  Cow<State> state_;
};

}  // namespace regionlab::store
