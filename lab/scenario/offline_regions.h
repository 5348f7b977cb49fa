// The regions of user tables that no server holds: those of a dead server or a disabled table, or on the move. They are
// found by their directories, which are read again only when they have changed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "lab/world/census.h"

namespace regionlab {

class OfflineRegions {
 public:
  struct Table {
    std::vector<RegionId> regions;  // see Metrics::region()
    Frame::StorageRow storage;
    std::uint64_t revision = 0;  // of its directory
  };

  // True if they may be other regions than before.
  bool update(const dfs::FileSystem& files, const Census& census, Metrics& metrics);

  const std::vector<Table>& tables() const { return *tables_; }  // only those that have any

 private:
  struct Directory {
    dfs::FileId listing = 0;  // in the index of regions
    RegionInfo region;
  };
  using Directories = std::vector<std::shared_ptr<const Directory>>;

  void read_directories(const dfs::FileSystem& files);
  void fill_gaps(const dfs::FileSystem& files, const Census& census, Metrics& metrics);

  Cow<std::map<TableName, Directories>> directories_;  // the newest regions first
  std::uint64_t index_revision_ = 0;
  std::uint64_t moves_ = 0;
  Cow<std::vector<Table>> tables_;
};

}  // namespace regionlab
