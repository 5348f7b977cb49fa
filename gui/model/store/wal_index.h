// Where a region's edits lie in its server's WAL. The files are read once, a slice at a time, as they grow.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/store/row_edit.h"
#include "gui/model/store/region_sight.h"

namespace regionlab::gui {

// "row1 cf:name = Ada", and how much more the record holds.
struct EditWords {
  std::string row, change;
  Text more;
};
EditWords words_of(std::span<const store::RowEdit> rows);

// The WAL's edits in order, folded into ticks.
struct WalTicks {
  struct Tick {
    std::int64_t edits = 0;  // of all regions
    std::int64_t flushed = 0, unflushed = 0;
    bool starts_file = false;
  };
  struct Edit {
    SequenceId sequence = 0;
    bool flushed = false;
    EditWords words;
  };

  std::int64_t files = 0, bytes = 0;
  std::int64_t edits = 0, flushed = 0, unflushed = 0;
  std::vector<Tick> ticks;
  std::vector<Edit> few;  // all of the region's, while they are few enough to be read
};

class WalIndex {
 public:
  static constexpr std::size_t kFewEdits = 12;

  // Reads on a little. True once it has caught up with the WAL of the region's server.
  bool work(const World& world, const RegionSight& sight, std::uint64_t history);
  WalTicks ticks(const World& world, const RegionSight& sight, std::size_t most_ticks);

 private:
  struct Place {
    std::int64_t index = 0;  // among the file's edits
    SequenceId sequence = 0;
  };
  struct File {
    std::int64_t read = 0;
    std::vector<std::int64_t> offsets;
    std::map<RegionId, std::vector<Place>> regions;
    std::map<std::int64_t, EditWords> words;  // by offset, of those that have been shown: an edit may be megabytes long
  };

  std::uint64_t history_ = 0;
  std::map<dfs::FileId, File> files_;
};

}  // namespace regionlab::gui
