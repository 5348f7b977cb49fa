// Which store files to compact, and when. Each function reads plain facts and returns its decision with the numbers
// behind it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/config/settings.h"
#include "engine/model/schema.h"

namespace regionlab::store {

struct FileFacts {
  std::string name;
  std::int64_t size = 0;  // on disk; for a reference, of the whole file that it refers to
  std::int64_t cells = 1;
  Timestamp min_timestamp = 0;
  Timestamp max_timestamp = 0;
  Timestamp created = 0;
  bool reference = false;  // half of a parent's file; a link is no reference
  bool compacting = false;
  bool from_all_files = false;  // written by a compaction of all files, which HBase records as major
  double locality = 1;
};

struct StoreFacts {
  std::vector<FileFacts> files;  // by sequence id, oldest first
  std::int32_t ttl_seconds = kForever;
  std::int32_t min_versions = 0;
  Timestamp now = 0;
};

// Positions in StoreFacts::files, ascending.
using FilePositions = std::vector<std::size_t>;

bool needs_compaction(const StoreFacts& store, const RegionSettings& settings);

// The files to remove unread before each selection, because all their cells have expired.
FilePositions expired_files(const StoreFacts& store, const RegionSettings& settings);

enum class MajorCause : std::uint8_t {
  age,            // nothing but the period
  expired_cells,  // and a file that would be left alone holds expired cells
  low_locality,   // and files that would be left alone are on other hosts
};

struct MajorDue {
  MajorCause cause = MajorCause::age;
  Duration age;     // of the oldest file
  Duration period;  // with this store's jitter
};

// Whether a periodic major compaction is due.
std::optional<MajorDue> major_compaction_due(const StoreFacts& store, const RegionSettings& settings);

struct CompactionRequest {
  bool by_user = false;
  bool force_major = false;  // major_compact was called, and no major compaction has been selected since
};

enum class SelectionReason : std::uint8_t {
  // Nothing was selected.
  too_few_files,
  none_in_ratio,  // or all runs exceed hbase.hstore.compaction.max.size
  no_full_window,
  none_expired,
  // Something was.
  requested_major,
  periodic_major,
  references,
  under_min_size,  // so small that the ratio is not tested
  in_ratio,
  stuck,  // no run is in ratio, but the store is about to block: the smallest is taken
  time_window,
  expired,  // FIFO
};

struct Selection {
  SelectionReason reason = SelectionReason::too_few_files;
  FilePositions files;
  std::int64_t size = 0;     // of those files together
  std::int64_t largest = 0;  // of one of them; in ratio means largest <= ratio * (size - largest)
  std::int64_t candidates = 0;
  bool major = false;      // logged and counted as a major compaction
  bool all_files = false;  // delete markers are dropped, major or not
  bool maybe_stuck = false;
  bool large = false;  // belongs in the large pool
  // Date-tiered only: the ascending timestamps at which a further output file begins.
  std::vector<Timestamp> boundaries;
};

Selection select_compaction(const StoreFacts& store, const RegionSettings& settings, CompactionRequest request);

// Lower runs first. A store at 0 or below is blocking.
inline constexpr std::int64_t kUserPriority = 1;
std::int64_t compaction_priority(std::int64_t files, const RegionSettings& settings);

// 0 up to the fewest files of a compaction, 1 at the blocking count, and more beyond it.
double compaction_pressure(std::int64_t files, const RegionSettings& settings);

// Bytes per second for all of a server's compactions, given its worst store's pressure; nothing for no limit.
std::optional<std::int64_t> compaction_throughput(double pressure, const ServerSettings& settings);

}  // namespace regionlab::store
