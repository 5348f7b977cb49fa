// A compaction of one store, under way or just done: what it took, by which rule, and why it left the other files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/store/region_sight.h"

namespace regionlab::gui {

struct SizedFile {
  std::string name;
  std::int64_t size = 0;
};

struct LeftFile {
  std::string name;
  Text label;  // a few words
  Text why;
};

struct CompactionSight {
  EventId started = 0;
  EventId finished = 0;  // 0 while it runs
  Text title;            // "Minor compaction of 3 of 5 files"
  Text rule;             // with its numbers
  Text outcome;          // once it has finished

  std::vector<SizedFile> inputs;  // oldest first
  std::vector<LeftFile> left;     // nearest to the inputs first
  std::int64_t input_size = 0;    // a reference counts as half of its file
  std::int64_t written = 0;
  std::vector<std::string> outputs;  // once it has finished
};

// The store's running compaction, or else its latest, for as long as the store still has what that one wrote.
std::optional<CompactionSight> look_at_compaction(const RegionSight& region, std::size_t store,
                                                  const StoreHistory& history, const Journal& journal);

// What a file adds to its region. HBase counts a reference as the whole file, which would hide that nothing was copied.
std::int64_t drawn_size(const store::StoreFile& file);

}  // namespace regionlab::gui
