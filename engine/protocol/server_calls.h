// What masters and administrators ask of region servers. The reply comes when the work is done; it is Done unless
// another is named, or a Failure. Every call is safe to repeat, so a caller that hears nothing simply asks again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/region_info.h"
#include "engine/protocol/nodes.h"

namespace regionlab {

// Rises over the life of a cluster, across masters.
using ProcedureId = std::uint64_t;

// Orders name the life of the server that they are meant for; another answers ServerNotRunningYetException. They also
// carry a number that rises with each new order about a region, so that one which was held up cannot undo a later one.
struct OpenRegion {
  ServerName server;
  std::uint64_t order = 0;
  RegionInfo region;
  TableDescriptor table;
};
struct RegionOpened {
  SequenceId open_sequence = 0;
};

// Done also if the region is not there.
struct CloseRegion {
  ServerName server;
  std::uint64_t order = 0;
  RegionId region;
  NodeId destination;  // of a move, to tell clients
};

struct FlushedSequence {
  RegionId region;
  SequenceId sequence = 0;  // every edit up to this one is in a store file
};

// Recovers the file's lease, writes recovered.edits for each region, and moves the file to oldWALs. Done also if the
// file has gone.
struct SplitWal {
  std::string path;
  std::vector<FlushedSequence> flushed;  // sorted by region
};

struct FlushRegion {
  RegionId region;
  std::optional<Bytes> family;
  bool may_compact = false;  // flushing a region by name requests a compaction; flushing its table does not
};

// Done as soon as it is queued, as in HBase.
struct CompactRegion {
  RegionId region;
  std::optional<Bytes> family;
  bool major = false;
};

// Flushes, unless told not to, and writes the region's part of a snapshot (dfs/region_files.h).
struct SnapshotRegion {
  RegionId region;
  std::string snapshot;
  bool flush = true;
};

struct StoreFileSummary {
  Bytes family;
  std::string name;
  std::int64_t size = 0;
  std::int64_t cells = 0;
  SequenceId max_sequence = 0;
  Bytes first_row, last_row;
  bool reference = false;
  bool link = false;
  double locality = 0;
};
struct DescribeRegion {
  RegionId region;
  bool find_split_row = false;  // flushes first if its files give none, as HBase does
};
struct RegionDescription {
  bool has_references = false;  // counting those compacted but not yet archived; then it may not split or merge
  std::optional<Bytes> split_row;
  bool compacting = false;  // or waiting to
  bool compacting_major = false;
  std::vector<StoreFileSummary> files;
};

// Moves store files from elsewhere in the file system into the region, all or none. NotServingRegionException if one
// does not fit the region's bounds.
struct BulkLoadFiles {
  struct File {
    Bytes family;
    std::string path;
  };
  RegionId region;
  std::vector<File> files;
};

struct ClearBlockCache {
  RegionId region;
};
struct BlocksEvicted {
  std::int64_t count = 0;
};

struct RollWal {};

struct SwitchCompactions {
  bool on = true;
};
// The answer to any switch.
struct SwitchState {
  bool was_on = true;
};

}  // namespace regionlab
