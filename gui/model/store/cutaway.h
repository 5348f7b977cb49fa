// One region cut open: for each family its memstore and files, how far they are from a flush and a split, and a few
// sentences on what is going on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/store/compaction_sight.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Tank {
  struct Entry {
    SelectedCell cell;
    std::string row, change;
  };

  // Heap sizes. The flush line is for all of the region's memstores together.
  std::int64_t active = 0, frozen = 0, other_families = 0;
  std::int64_t flush_size = 0, blocking_size = 0;
  std::int64_t flush_written = 0, flush_expected = 0;  // of the file that the frozen one is becoming
  std::vector<Entry> few;                              // its cells, while they are few enough to be read
};

struct Note {
  Status title;
  Text body;
  EventId event = 0;  // for "why?"
};

struct Lane {
  Bytes family;
  Tank tank;
  std::vector<store::StoreFile> files;  // oldest first
  std::int64_t file_size = 0;           // as the split policy counts it
  // The size of this lane's files at which the region splits, or why it will not.
  std::optional<std::int64_t> split_at;
  Text split_label, split_rule;
  Status crowding;  // how the count of files stands to a compaction, and to blocking
  std::optional<CompactionSight> compaction;
};

struct Cutaway {
  std::vector<Lane> lanes;
  std::size_t liveliest = 0;
};

// The region must have stores.
Cutaway cut_open(const RegionSight& sight, const Workspace& workspace);
Note note_on(const RegionSight& sight, const Lane& lane, const Workspace& workspace);

}  // namespace regionlab::gui
